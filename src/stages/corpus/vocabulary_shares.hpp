// Merging the vocabularies of a corpus's groups on many ranks. Each group deals its words out to
// shares, by their hash. Each share is then merged and ranked apart, and the ranked shares are
// interleaved. The result is that of one merge.
#pragma once

#include "stages/corpus/stored_corpus.hpp"

namespace syntagma {

/// How many shares the groups of an unfinished corpus get; 0 if one merge is quick enough.
std::size_t vocabulary_shares(const Artifact& corpus);

/// The tasks of kDealRound and of kShareRound.
void deal_words(const H5Reader& group, std::size_t shares, H5Writer& part);
void merge_share(const Artifact& corpus, std::size_t share, H5Writer& part);

/// Writes the vocabulary, the map from each group's ids, and the notes, which it returns.
CorpusNotes interleave_shares(const Artifact& corpus, H5Writer& result);

}  // namespace syntagma
