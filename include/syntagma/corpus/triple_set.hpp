// Subject-verb-object triples: counting them, and choosing those to train on.
#pragma once

#include <string>

#include "syntagma/corpus/vocabulary.hpp"

namespace syntagma {

struct Triple {
  WordId subject = 0, verb = 0, object = 0;
  bool operator==(const Triple&) const = default;
};

struct CountedTriple {
  Triple triple;
  std::uint32_t count = 0;
  bool operator==(const CountedTriple&) const = default;
};

/// A triple in one sentence of a partition.
struct TripleOccurrence {
  Triple triple;
  std::uint32_t sentence = 0;
  std::uint32_t verb_position = 0;  ///< in the sentence, from 0
};

/// Phrases of two words are kept as triples too: the adjective or the intransitive verb is the
/// `verb`, and its noun is both `subject` and `object`.
enum class TripleForm : std::uint8_t { transitive, adjective, intransitive };

/// The triples that a job trains on: a verb's rows are together, its most frequent first.
struct TripleSet {
  /// The keys of the verbs, then of the nouns. The rows' ids are these, not the corpus's.
  StringIndex words;
  std::vector<WordId> corpus_ids;  ///< of each of `words`
  std::vector<CountedTriple> rows;
  std::vector<std::uint32_t> starts{
      0};                          ///< verb v has rows[starts[v] .. starts[v + 1]), never none
  std::uint32_t wanted_verbs = 0;  ///< how many verbs, at the start, were asked for by name
  TripleForm form = TripleForm::transitive;

  std::uint32_t verbs() const { return static_cast<std::uint32_t>(starts.size() - 1); }
  std::span<const CountedTriple> rows_of(std::uint32_t verb) const {
    return {rows.data() + starts[verb], rows.data() + starts[verb + 1]};
  }
  /// In the order of the phrase's words.
  std::vector<std::string> keys(const Triple& triple) const;
  /// As in "dog::n chase::v cat::n".
  std::string label(std::size_t row) const;
  /// Of every row.
  StringIndex labels() const;
};

/// Adds up the counts of equal triples, and sorts by verb, subject and object.
void sum_triples(std::vector<CountedTriple>& triples);

/// Keeps, of summed triples, each verb's `per_verb` most frequent (0: all) that have `min_count`,
/// most frequent first. Ties go to the triple whose rarer noun is more frequent, then by spelling.
std::vector<CountedTriple> best_triples(std::vector<CountedTriple> summed,
                                        const Vocabulary& vocabulary, std::size_t min_count,
                                        std::size_t per_verb);

/// From triples grouped by verb, takes those of the `wanted` verbs, then those of the verbs whose
/// triples occur most, until there are `verbs` verbs (0: all). Wanted verbs are never left out.
TripleSet choose_verbs(std::span<const CountedTriple> triples, const Vocabulary& vocabulary,
                       std::span<const std::string> wanted, std::size_t verbs);

/// Finds a triple's row in a set, by the corpus's ids.
class TripleLookup {
 public:
  explicit TripleLookup(const TripleSet& set);
  std::optional<std::uint32_t> find(const Triple& triple) const;

 private:
  struct Slot {
    Triple triple;
    std::uint32_t row = UINT32_MAX;
  };
  std::size_t slot_of(const Triple& triple) const;
  std::vector<Slot> slots_;
};

}  // namespace syntagma
