// From predictions to the tables "scores" and "predictions", and those that describe them further.
#pragma once

#include "engine/reported_tables.hpp"
#include "syntagma/learn/statistics.hpp"
#include "syntagma/stages/learning/learner.hpp"

namespace syntagma {

/// score_row(), with a warning if the score is undefined.
ResultTable task_score_row(const std::string& benchmark, const std::string& metric,
                           const Measurement& score, std::int64_t items, std::int64_t covered);

/// For each example, 0 if a sentence failed to parse or a content word has no vector, and else 1.
/// `trees` is the split's finished stage of plan_split_trees(), and `words` the space that the
/// predictions read, if any.
Integers covered_items(const DataSplit& split, const Stage& trees, const Stage* words);
/// What that holds at its peak.
double covered_items_bytes(const Stage& trees, const Stage* words);

/// Warns of the groups of a ranking that are not scored. Throws InputError if none is.
void check_ranked_groups(const Dataset& data, bool is_scored);

/// The gold side of one split, against which predictions are tabulated.
struct GoldItems {
  std::string benchmark;
  const Dataset& data;
  const TaskKind& task;
  Targets targets;
  Integers covered;

  /// Adds a row of "scores" for each metric, and one of "predictions" for each item. Both names get
  /// `prefix`, as in "dev_". A ranking adds to "left_out". Nothing is added without predictions.
  void tabulate(const std::vector<Prediction>& predictions, const std::string& prefix,
                std::uint64_t seed, ResultTables& tables) const;

  /// For classes, adds to "classes" and "confusion"; and with `training`, to "baselines".
  void tabulate_classes(const std::vector<Prediction>& predictions, const Targets* training,
                        ResultTables& tables) const;
};

}  // namespace syntagma
