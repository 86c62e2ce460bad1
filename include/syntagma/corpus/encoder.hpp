// Turns the text of one partition into integers, in one pass.
#pragma once

#include <set>

#include "syntagma/corpus/corpus_file.hpp"
#include "syntagma/corpus/sentences.hpp"
#include "syntagma/corpus/triple_finder.hpp"
#include "syntagma/corpus/triple_set.hpp"

namespace syntagma {

/// A longer line of plain text goes on as another sentence; no word is lost.
constexpr std::size_t kTextSentenceWords = 10'000;

/// The tags and relations of the first sentences, to tell the user why there may be no triples.
struct LabelSample {
  std::set<std::string> tags, relations;

  void add(const ConlluSentence& sentence);
  std::string describe() const;

 private:
  std::size_t sentences_ = 0;
};

/// Ids are the partition's own, in the order of first appearance.
struct Partition {
  Vocabulary vocabulary;
  Sentences sentences;
  std::vector<TripleOccurrence> triples;
  std::vector<std::uint8_t> plain;  ///< of each triple: 1 if it is plain
  LabelSample labels;
  std::uint64_t skipped = 0;          ///< faulty sentences
  std::vector<std::string> faults;    ///< the first few of them
  std::uint64_t loose_particles = 0;  ///< triples whose verb has lost its particle
};

class CorpusEncoder {
 public:
  /// With `skip_faults`, a SentenceError is counted and not thrown.
  CorpusEncoder(TextOptions options, bool skip_faults, ConllScheme scheme = {})
      : options_(std::move(options)), skip_faults_(skip_faults), scheme_(std::move(scheme)) {}

  /// From now on Partition::triples gets phrases of two words: adjectives' are the `plain` ones.
  void find_pairs_instead() { pairs_ = true; }

  /// Adds a file, or a piece of it. Throws InputError.
  void add(const std::filesystem::path& path, CorpusFormat format,
           const std::optional<TextPiece>& piece = {});

  const Partition& partition() const { return partition_; }

 private:
  void add_conllu(ConlluReader& reader);
  void add_text(TextStream& stream);
  /// `lemma` must be padded, as for TextMemo.
  void add_word(std::string_view lemma, char tag);
  void end_sentence();
  void look_up_new_keys();
  void spellings_to_ids(std::size_t first_token, std::size_t first_triple);
  void count_words(std::size_t first_sentence);

  TextOptions options_;
  bool skip_faults_, pairs_ = false;
  ConllScheme scheme_;
  Partition partition_;
  std::string file_, key_;
  // A token first gets the number of its spelling. Keys wait to be looked up many at a time.
  TextMemo<std::uint32_t, 16> spellings_;
  std::vector<WordId> ids_;  ///< by spelling, but for those that wait
  std::string new_keys_;
  std::vector<std::size_t> new_key_ends_;
  std::vector<std::uint32_t> last_sentence_;  ///< by word: the last that held it, from 1
};

}  // namespace syntagma
