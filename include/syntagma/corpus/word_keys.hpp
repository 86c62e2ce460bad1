// Finding our words ("dog::n") among the keys of other tools: dog, Dog, dog-n, dog_NOUN, dog|NN.
#pragma once

#include <filesystem>

#include "syntagma/core/space.hpp"

namespace syntagma {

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

/// The vectors of `words` in a file of word vectors; its other rows are not kept in memory.
/// Throws InputError as read_word_vectors does, and if the file has next to none of the words.
MatchedVectors match_word_vectors(const std::filesystem::path& path,
                                  std::span<const std::string> words);

}  // namespace syntagma
