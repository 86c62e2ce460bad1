// Finding our words ("dog::n") among the keys of other tools: dog, Dog, dog-n, dog_NOUN, dog|NN.
#pragma once

#include <filesystem>

#include "syntagma/core/space.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/word_vectors.hpp"

namespace syntagma {

/// The lemma and coarse tag of a key whose tag follows `separator`.
std::optional<KeyParts> split_foreign_key(std::string_view key, char separator);

/// The character that most of the keys have before a tag, as in "dog-n"; none if they have no tags
/// or use "::". So "hyper-v" stays a word in a file without tags.
std::optional<char> usual_tag_separator(const StringIndex& keys);

class WordKeys {
 public:
  WordKeys(const StringIndex& keys, std::optional<char> separator);
  explicit WordKeys(const StringIndex& keys) : WordKeys(keys, usual_tag_separator(keys)) {}

  /// The key with the word's lemma and tag, or else the one with its lemma and no tag. A word
  /// without a tag takes any. Among equals, lower case comes first, and then the earlier key.
  std::optional<std::uint32_t> find(std::string_view word) const;

  /// Each label under which a word finds a key, as in "dog::n" or "dog::+", with that key.
  std::vector<std::pair<std::string, std::uint32_t>> labels() const;

 private:
  void offer(std::string_view word, std::uint32_t key, int precedence);

  struct Match {
    std::uint32_t key;
    int precedence;  ///< the lower wins
  };
  StringIndex words_;
  std::vector<Match> matches_;
};

struct MatchedVectors {
  Space space;                       ///< the words that were found, in the order they were given
  std::vector<std::string> missing;  ///< the others

  /// The share of the words that were found.
  double coverage() const;
};

/// A function like read_word_vectors(), which may know further formats.
using VectorReader = std::function<decltype(read_word_vectors)>;

/// The vectors of `words` in a file of word vectors; its other rows are not kept in memory.
/// Throws InputError as read_word_vectors does, and if the file has next to none of the words.
MatchedVectors match_word_vectors(const std::filesystem::path& path,
                                  std::span<const std::string> words,
                                  const VectorReader& read = read_word_vectors);

/// A row labelled "dog::*" serves dog::n, dog::v, dog::j and dog::r, unless they have their own.
inline constexpr std::string_view kAnyContentTag = "::*";
/// Failing that, a row labelled "the::+" serves that word with any tag or none.
inline constexpr std::string_view kAnyTag = "::+";

/// The vector of a word's key, by those rules; empty if it has none.
std::span<const float> vector_of_word(const Space& space, std::string_view key);

/// A whole file, in which vector_of_word() gives each word what match_word_vectors() would.
/// The words of `first` that the file has come first.
Space all_word_vectors(const std::filesystem::path& path, std::span<const std::string> first,
                       const VectorReader& read = read_word_vectors);

}  // namespace syntagma
