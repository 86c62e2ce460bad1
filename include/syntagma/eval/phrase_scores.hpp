// How well a model's phrases agree with people's ratings, and with the corpus.
#pragma once

#include <optional>

#include "syntagma/core/matrix.hpp"
#include "syntagma/eval/phrase_benchmark.hpp"
#include "syntagma/eval/statistics.hpp"

namespace syntagma {

struct PhraseScore {
  std::string group;  ///< empty for the whole benchmark
  std::string metric;
  Measurement measured;
  std::size_t n = 0, covered = 0;  ///< items; ratings, for spearman_ratings
};

/// `spearman` and `spearman_ratings`, of the whole benchmark and then of each group. An item that
/// has no similarity counts as 0: it stays in the correlation and is left out of `covered`.
std::vector<PhraseScore> score_phrases(const PhraseBenchmark& benchmark,
                                       std::span<const std::optional<double>> similarities,
                                       std::uint64_t seed);

/// Judges composed triples by their own vectors in the corpus, beside a panel of other triples.
class HeldOutScores {
 public:
  /// Row i of both is triple i of the panel. With `same_space`, composed and observed vectors can
  /// be compared directly.
  HeldOutScores(Matrix composed_panel, Matrix observed_panel, bool same_space);

  /// Row i of both is one triple, which is row places[i] of the panel if that is not negative.
  void add(Matrix composed, Matrix observed, std::span<const std::ptrdiff_t> places);
  /// A triple that could not be composed scores 0.
  void add_uncovered();

  /// Means over the triples. `neighbour_spearman` correlates a triple's cosines with the panel,
  /// composed against observed, and suits any model. In one space there are also `cosine`, to the
  /// observed vector, its `reciprocal_rank` among those of the panel, and the `squared_error` of
  /// the triples that were composed.
  std::vector<PhraseScore> scores(std::uint64_t seed) const;

 private:
  Matrix composed_panel_, observed_panel_;
  bool same_space_;
  std::vector<double> neighbours_, cosines_, reciprocal_ranks_, squared_errors_;
  std::size_t covered_ = 0;
};

}  // namespace syntagma
