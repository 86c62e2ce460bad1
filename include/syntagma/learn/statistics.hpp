// Correlations and their confidence intervals. A statistic that is undefined (fewer than two
// points, a constant series, a value that is not finite) is NaN, never 0. Series of different
// lengths throw std::logic_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace syntagma {

/// Ranks from 1; equal values share the mean of their ranks. No value may be NaN.
std::vector<double> average_ranks(std::span<const double> values);

double pearson(std::span<const double> x, std::span<const double> y);

/// Pearson's correlation of the average ranks.
double spearman(std::span<const double> x, std::span<const double> y);

/// A statistic with its 95% percentile bootstrap interval.
struct Measurement {
  double value = 0, low = 0, high = 0;
};

/// A statistic of a sample in which item i occurs times[i] times.
using Statistic = std::function<double(std::span<const double> times)>;

/// Evaluates `statistic` on all the items and on 1,000 resamples of them. The resamples depend on
/// `items` and `seed` alone, so two models scored with one seed meet the same ones. Resamples on
/// which the statistic is NaN are left out; if they are the majority, so is the interval.
Measurement bootstrap(std::size_t items, const Statistic& statistic, std::uint64_t seed);

/// The mean of one value for each item: accuracy, if the values are 1 for right and 0 for wrong.
Measurement bootstrap_mean(std::span<const double> values, std::uint64_t seed);

Measurement bootstrap_pearson(std::span<const double> x, std::span<const double> y,
                              std::uint64_t seed);

Measurement bootstrap_spearman(std::span<const double> x, std::span<const double> y,
                               std::uint64_t seed);

/// Spearman's correlation over every rating: ratings[k] is paired with predicted[rated[k]]. An
/// item is resampled with all its ratings, since they are not independent.
Measurement bootstrap_spearman_ratings(std::span<const double> predicted,
                                       std::span<const std::uint32_t> rated,
                                       std::span<const double> ratings, std::uint64_t seed);

}  // namespace syntagma
