// From tallies to estimates, intervals and the test.
#include <algorithm>
#include <cmath>
#include <limits>

#include "collections/tally.hpp"

namespace syntagma {
namespace {

/// The 97.5% point of Student's t: Cornish and Fisher's series, which is within 0.1% from 4 on.
double student_quantile(std::size_t freedom) {
  constexpr double kFirst[] = {12.706, 4.303, 3.182};
  if (freedom <= 3) return kFirst[freedom - 1];
  const double x = 1 / static_cast<double>(freedom);
  return 1.959964 + x * (2.372272 + x * (2.822499 + x * (2.555850 + x * 1.589534)));
}

double mean_of(const std::vector<double>& values) {
  double sum = 0;
  for (const double value : values) sum += value;
  return sum / static_cast<double>(values.size());
}

double squared_deviations(const std::vector<double>& values) {
  const double mean = mean_of(values);
  double sum = 0;
  for (const double value : values) sum += (value - mean) * (value - mean);
  return sum;
}

// With h_i the mean kernel of tree i with the others, leaving one tree out at a time (the
// jackknife) gives the variance 4 (n - 1) / (n (n - 2)^2) sum_i (h_i - mean h)^2.
Diversity diversity_of(const Sample& sample, std::size_t collection,
                       std::span<const Tally> replicates) {
  Diversity result{sample.size(collection)};
  const auto n = static_cast<double>(result.trees), r = static_cast<double>(replicates.size());
  std::vector<double> by_tree, by_replicate(replicates.size());
  for (std::size_t item = 0; item < sample.items(); ++item) {
    if (sample.collection(item) != collection) continue;
    result.mean_words += sample.length(item);
    by_tree.push_back(0);
    for (std::size_t k = 0; k < replicates.size(); ++k) {
      by_tree.back() += replicates[k].shared[item] / (r * (n - 1));
      by_replicate[k] += replicates[k].shared[item] / (n * (n - 1));
    }
  }
  result.mean_words /= n;
  result.value = std::max(0.0, 1 - mean_of(by_tree));
  const double sampling = result.trees == 2
                              ? 1
                              : student_quantile(result.trees - 1) * 2 / (n - 2) *
                                    std::sqrt((n - 1) / n * squared_deviations(by_tree));
  const double encoding = replicates.size() == 1
                              ? 0
                              : student_quantile(replicates.size() - 1) *
                                    std::sqrt(squared_deviations(by_replicate) / (r * (r - 1)));
  const double margin = std::hypot(sampling, encoding);
  result.low = std::max(0.0, std::min(result.value, 1.0) - margin);
  result.high = std::min(std::max(1.0, result.value), result.value + margin);
  return result;
}

Discrepancy discrepancy_of(const Sample& sample, std::span<const Tally> replicates) {
  std::vector<double> first_selves(8 * sample.sides(0).size());
  double selves = 0;
  for (std::size_t item = 0; item < sample.items(); ++item) {
    double self = 0;
    for (const Tally& tally : replicates) self += tally.self[item];
    add_to_sides(first_selves, sample.sides(item), self);
    selves += self;
  }
  const auto m = static_cast<double>(sample.size(0)), n = static_cast<double>(sample.size(1));
  const auto statistic = [&](std::size_t s) {
    double sum = -first_selves[s] / (m * (m - 1)) - (selves - first_selves[s]) / (n * (n - 1));
    for (const Tally& tally : replicates) sum += tally.splits[s];
    return sum / static_cast<double>(replicates.size());
  };
  Discrepancy result{statistic(0), std::numeric_limits<double>::quiet_NaN()};
  if (sample.splits() == 1) return result;
  constexpr double kRounding = 1e-12;
  double as_large = 0;
  for (std::size_t s = 0; s < sample.splits(); ++s)
    as_large += statistic(s) >= result.mmd_squared - kRounding ? 1 : 0;
  result.p_value = as_large / static_cast<double>(sample.splits());
  return result;
}

}  // namespace

DiversityReport report_of(const Sample& sample, std::span<const Tally> replicates) {
  DiversityReport report;
  for (std::size_t c = 0; c < sample.collections(); ++c)
    report.collections.push_back(diversity_of(sample, c, replicates));
  if (sample.splits() > 0) report.discrepancy = discrepancy_of(sample, replicates);
  return report;
}

}  // namespace syntagma
