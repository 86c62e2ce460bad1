// The table of tasks, with their metrics, and the sign test between two learners.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntagma/learn/learner.hpp"
#include "syntagma/learn/statistics.hpp"

namespace syntagma {

/// Higher is better. `predicted` are classes or scores, as in `gold`.
struct Metric {
  std::string_view name;
  double (*score)(const Targets& gold, std::span<const double> predicted);
  /// The same with its confidence interval.
  Measurement (*measure)(const Targets& gold, std::span<const double> predicted,
                         std::uint64_t seed);
};

/// What a benchmark asks for: a value of `benchmark.task`.
struct TaskKind {
  enum class Labels { classes, scores, none, relevances };
  /// A trained learner; the similarities of a pair as they are; an approximate kernel.
  enum class Predictor { learner, similarities, approximation };

  std::string_view name;
  Labels labels;
  Predictor predictor;
  std::vector<Metric> metrics;  ///< the usual one is first
  /// How wrong each prediction is, for the sign test.
  std::vector<double> (*errors)(std::span<const double> gold, std::span<const double> predicted);
  decltype(&make_folds) folds = make_folds;
  /// In place of `errors`, where groups are scored: a group's error stands at its first item, and
  /// the other items have NaN.
  std::vector<double> (*group_errors)(const Targets& gold,
                                      std::span<const double> predicted) = nullptr;

  bool has_classes() const { return labels == Labels::classes; }
  bool ranks() const { return labels == Labels::relevances; }
  /// Its place in task_kinds(), which enters stage keys. So new tasks go last.
  std::uint64_t digest() const;
};

const std::vector<TaskKind>& task_kinds();

/// Throws InputError for an unknown name.
const TaskKind& find_task(std::string_view name);

struct SignTest {
  std::size_t wins = 0, losses = 0;
  double p = 1;  ///< exact and two-sided: four wins in four give 0.125
};

/// Counts where `a` is above and below `b`. Ties and NaNs count for neither.
SignTest sign_test(std::span<const double> a, std::span<const double> b);

}  // namespace syntagma
