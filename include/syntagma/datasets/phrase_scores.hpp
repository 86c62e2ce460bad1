// How well a model's phrases agree with people's ratings, and with the corpus.
#pragma once

#include <optional>

#include "syntagma/core/matrix.hpp"
#include "syntagma/datasets/phrase_benchmark.hpp"
#include "syntagma/learn/statistics.hpp"

namespace syntagma {

struct PhraseScore {
  std::string group;  ///< empty for the whole benchmark
  std::string metric;
  Measurement measured;
  std::size_t n = 0, covered = 0;  ///< items; ratings, for spearman_ratings
  std::vector<double> terms;       ///< for a metric that is a mean: each item's value
};

/// `spearman` and `spearman_ratings`, of the whole benchmark and then of each group. An item that
/// has no similarity counts as 0: it stays in the correlation and is left out of `covered`.
/// A ranked benchmark has `map` alone: the mean over its terms of their average precision.
std::vector<PhraseScore> score_phrases(const PhraseBenchmark& benchmark,
                                       std::span<const std::optional<double>> similarities,
                                       std::uint64_t seed);

/// Row i of both is one triple: as a model composed it (zeros if it could not), and as the corpus
/// has it. The means over triples of their `cosine`, of their `squared_error`, and of the
/// `reciprocal_rank` of the observed vector, by cosine, among those of up to 200 other triples.
std::vector<PhraseScore> score_composed(Matrix composed, Matrix observed, std::uint64_t seed);

}  // namespace syntagma
