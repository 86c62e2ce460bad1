// From a corpus's sentences to what paragraph vectors train on.
#pragma once

#include "syntagma/corpus/sentences.hpp"
#include "syntagma/vectors/paragraph_vectors.hpp"

namespace syntagma {

/// The words that are trained.
struct PvLexicon {
  std::vector<WordId> ids;            ///< by row: in the corpus's vocabulary
  std::vector<std::uint64_t> counts;  ///< by row
  std::vector<std::uint32_t> rows;    ///< by id, up to the last trained word

  /// PvText::kNoRow for a word that is not trained.
  std::uint32_t row_of(WordId id) const { return id < rows.size() ? rows[id] : PvText::kNoRow; }
};

/// The words and numbers, but not the punctuation, that occur at least `min_count` times.
PvLexicon choose_pv_words(const Vocabulary& vocabulary, std::uint64_t min_count);

/// The sentences that start at tokens begin .. end - 1. `uses` are those of all the sentences, in
/// any order, with `omitted` an index in sentences.tokens.
PvText make_pv_text(const Sentences& sentences, std::span<const ParagraphUse> uses,
                    const PvLexicon& lexicon, std::uint64_t begin, std::uint64_t end);

/// The trained words within `window` of sentence[position].
std::vector<Neighbour> neighbours_at(std::span<const WordId> sentence, std::size_t position,
                                     const PvLexicon& lexicon, std::size_t window);

}  // namespace syntagma
