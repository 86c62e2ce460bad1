// Scores of a learner's predictions, and the sign test between two learners.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntagma/learn/statistics.hpp"

namespace syntagma {

/// "accuracy" and "macro_f1", or "pearson" and "spearman"; the usual one is first.
std::vector<std::string> task_metrics(bool regression);

/// One of task_metrics(); higher is better. Classes are numbers from 0, and macro-F1 is the mean
/// over those that are in `gold` or `predicted`.
double task_score(std::string_view metric, std::span<const double> gold,
                  std::span<const double> predicted);

/// The same with its confidence interval.
Measurement estimate_task_score(std::string_view metric, std::span<const double> gold,
                                std::span<const double> predicted, std::uint64_t seed);

/// For classes, 1 where the prediction is wrong and else 0. For scores, the distance between the
/// two once each series is standardised: its mean square is 2 (1 − Pearson's r), whatever the
/// scale.
std::vector<double> item_errors(bool regression, std::span<const double> gold,
                                std::span<const double> predicted);

struct SignTest {
  std::size_t wins = 0, losses = 0;
  double p = 1;  ///< exact and two-sided: four wins in four give 0.125
};

/// Counts where `a` is above and below `b`. Ties and NaNs count for neither.
SignTest sign_test(std::span<const double> a, std::span<const double> b);

}  // namespace syntagma
