// From predictions to the tables "scores" and "predictions".
#pragma once

#include "syntagma/learn/statistics.hpp"
#include "syntagma/stages/learning/learner.hpp"

namespace syntagma {

/// One row of the table "scores".
ResultTable task_score_row(const std::string& benchmark, const std::string& metric,
                           const Measurement& score, std::int64_t items, std::int64_t covered);

/// The gold side of one split, against which predictions are tabulated.
class GoldItems {
 public:
  /// `trees` is the split's finished stage of plan_split_trees(), and `words` the space that the
  /// predictions read, if any.
  GoldItems(std::string benchmark, const DataSplit& split, const Stage& trees, const Stage* words,
            const TaskKind& task, Targets targets);

  /// What the constructor holds at its peak.
  static double bytes(const Stage& trees, const Stage* words);

  /// A row for each metric, named with `prefix`; none without predictions.
  ResultTable scores(const std::vector<Prediction>& predictions, const std::string& prefix,
                     std::uint64_t seed) const;

  /// A row for each item.
  ResultTable items(const std::vector<Prediction>& predictions) const;

 private:
  Column::Values named(const Numbers& values) const;

  std::string benchmark_;
  const TaskKind& task_;
  Targets targets_;
  Texts ids_;
  Integers covered_;  ///< 0 if a sentence failed to parse, or a content word has no vector
};

}  // namespace syntagma
