// Ranking the candidates of each group. The targets are relevances, and one above 0 is right.
#pragma once

#include "syntagma/learn/learners.hpp"

namespace syntagma {

struct GroupRanking {
  Subset members;
  std::size_t right = 0;
  bool scored = false;  ///< by Targets::scored_groups
  double average_precision = 0, reciprocal_rank = 0, precision_at_1 = 0;
};

/// One for each group, in the order of first appearance. Among equal scores the wrong candidates
/// come first, so the order of the file gives nothing away.
std::vector<GroupRanking> rank_groups(const Targets& gold, std::span<const double> scores);

enum class Ranker {
  pointwise,   ///< separates right from wrong candidates, whatever their groups
  preference,  ///< puts each candidate above the less relevant ones of its group
};

/// A trainer whose machines predict a score, as those of a regression do. `rows` are as `learner`
/// reads them, and must outlive it.
///
/// `preference` minimises |w|²/2 + c Σ max(0, 1 − ⟨w, x − y⟩) / P over the pairs x, y, where P is
/// the number of pairs in their group. So each group weighs the same, as it does in the scores.
Trainer prepare_ranker(Ranker ranker, const Learner& learner, const Matrix& rows);

}  // namespace syntagma
