#include "syntagma/learn/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>

#include "syntagma/core/random.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kResamples = 1000;
constexpr double kUndefined = std::numeric_limits<double>::quiet_NaN();
constexpr Measurement kNoMeasurement{kUndefined, kUndefined, kUndefined};

void require_paired(std::size_t a, std::size_t b) {
  if (a != b) throw std::logic_error("two series to be compared differ in length");
}

bool all_finite(std::span<const double> values) {
  return std::ranges::all_of(values, [](double v) { return std::isfinite(v); });
}

SYNTAGMA_VECTORIZED double weighted_pearson(const double* x, const double* y, const double* w,
                                            std::size_t n) {
  // Measured from a point of the sample, a constant series is exactly zero whatever the rounding.
  std::size_t first = 0;
  while (first < n && w[first] == 0) ++first;
  if (first == n) return kUndefined;
  const double x0 = x[first], y0 = y[first];
  double total = 0, sx = 0, sy = 0, sxx = 0, syy = 0, sxy = 0;
#pragma omp simd reduction(+ : total, sx, sy, sxx, syy, sxy)
  for (std::size_t i = 0; i < n; ++i) {
    const double a = x[i] - x0, b = y[i] - y0;
    total += w[i];
    sx += w[i] * a;
    sy += w[i] * b;
    sxx += w[i] * a * a;
    syy += w[i] * b * b;
    sxy += w[i] * a * b;
  }
  const double vx = sxx - sx * sx / total, vy = syy - sy * sy / total;
  if (!(vx > 0 && vy > 0) || std::isinf(vx) || std::isinf(vy)) return kUndefined;
  // The product can overflow or vanish where its root does not, as for raw kernel values.
  const double spread = std::isnormal(vx * vy) ? std::sqrt(vx * vy) : std::sqrt(vx) * std::sqrt(vy);
  return std::clamp((sxy - sx * sy / total) / spread, -1.0, 1.0);
}

/// A series sorted once, so that any resample of it is ranked in linear time.
class RankedSeries {
 public:
  explicit RankedSeries(std::span<const double> values) : ranks_(values.size()) {
    std::vector<double> distinct(values.begin(), values.end());
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
    for (const double v : values) {
      level_.push_back(
          static_cast<std::uint32_t>(std::ranges::lower_bound(distinct, v) - distinct.begin()));
    }
    of_level_.resize(distinct.size());
  }

  const std::vector<double>& ranks(std::span<const double> times) {
    std::ranges::fill(of_level_, 0.0);
    for (std::size_t i = 0; i < level_.size(); ++i) of_level_[level_[i]] += times[i];
    double below = 0;
    for (double& level : of_level_) {
      const double tied = level;
      level = below + (tied + 1) / 2;
      below += tied;
    }
    for (std::size_t i = 0; i < level_.size(); ++i) ranks_[i] = of_level_[level_[i]];
    return ranks_;
  }

 private:
  std::vector<std::uint32_t> level_;
  std::vector<double> of_level_, ranks_;
};

double weighted_spearman(RankedSeries& x, RankedSeries& y, std::span<const double> times) {
  return weighted_pearson(x.ranks(times).data(), y.ranks(times).data(), times.data(), times.size());
}

double sorted_quantile(std::span<const double> sorted, double q) {
  const double place = q * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   place - static_cast<double>(below));
}

}  // namespace

std::vector<double> average_ranks(std::span<const double> values) {
  return RankedSeries(values).ranks(std::vector<double>(values.size(), 1.0));
}

double pearson(std::span<const double> x, std::span<const double> y) {
  require_paired(x.size(), y.size());
  return weighted_pearson(x.data(), y.data(), std::vector<double>(x.size(), 1.0).data(), x.size());
}

double spearman(std::span<const double> x, std::span<const double> y) {
  require_paired(x.size(), y.size());
  if (!all_finite(x) || !all_finite(y)) return kUndefined;
  return pearson(average_ranks(x), average_ranks(y));
}

Measurement bootstrap(std::size_t items, const Statistic& statistic, std::uint64_t seed) {
  if (items == 0) return kNoMeasurement;
  std::vector<double> times(items, 1.0);
  const double value = statistic(times);
  if (std::isnan(value)) return kNoMeasurement;

  Random random(seed, "bootstrap");
  std::vector<double> draws;
  for (std::size_t r = 0; r < kResamples; ++r) {
    std::ranges::fill(times, 0.0);
    for (std::size_t i = 0; i < items; ++i) times[random.below(items)] += 1;
    if (const double draw = statistic(times); !std::isnan(draw)) draws.push_back(draw);
  }
  if (2 * draws.size() < kResamples) return {value, kUndefined, kUndefined};
  std::ranges::sort(draws);
  return {value, sorted_quantile(draws, 0.025), sorted_quantile(draws, 0.975)};
}

Measurement bootstrap_mean(std::span<const double> values, std::uint64_t seed) {
  const auto mean = [&](std::span<const double> times) {
    return std::transform_reduce(values.begin(), values.end(), times.begin(), 0.0) /
           static_cast<double>(values.size());
  };
  return bootstrap(values.size(), mean, seed);
}

Measurement bootstrap_pearson(std::span<const double> x, std::span<const double> y,
                              std::uint64_t seed) {
  require_paired(x.size(), y.size());
  const auto correlation = [&](std::span<const double> times) {
    return weighted_pearson(x.data(), y.data(), times.data(), times.size());
  };
  return bootstrap(x.size(), correlation, seed);
}

Measurement bootstrap_spearman(std::span<const double> x, std::span<const double> y,
                               std::uint64_t seed) {
  require_paired(x.size(), y.size());
  if (!all_finite(x) || !all_finite(y)) return kNoMeasurement;
  RankedSeries a(x), b(y);
  return bootstrap(
      x.size(), [&](std::span<const double> times) { return weighted_spearman(a, b, times); },
      seed);
}

Measurement bootstrap_spearman_ratings(std::span<const double> predicted,
                                       std::span<const std::uint32_t> rated,
                                       std::span<const double> ratings, std::uint64_t seed) {
  require_paired(rated.size(), ratings.size());
  if (!all_finite(predicted) || !all_finite(ratings)) return kNoMeasurement;

  // People rate on a short scale, so an item's many ratings collapse to a few weighted points.
  std::vector<std::pair<std::uint32_t, double>> sorted;
  for (std::size_t k = 0; k < rated.size(); ++k) {
    if (rated[k] >= predicted.size()) throw std::logic_error("a rating belongs to no item");
    sorted.emplace_back(rated[k], ratings[k]);
  }
  std::ranges::sort(sorted);
  std::vector<std::uint32_t> item;
  std::vector<double> x, y, raters;
  for (std::size_t k = 0; k < sorted.size(); ++k) {
    if (k == 0 || sorted[k] != sorted[k - 1]) {
      item.push_back(sorted[k].first);
      x.push_back(predicted[sorted[k].first]);
      y.push_back(sorted[k].second);
      raters.push_back(0);
    }
    raters.back() += 1;
  }

  RankedSeries a(x), b(y);
  std::vector<double> weights(item.size());
  const auto correlation = [&](std::span<const double> times) {
    for (std::size_t k = 0; k < item.size(); ++k) weights[k] = raters[k] * times[item[k]];
    return weighted_spearman(a, b, weights);
  };
  return bootstrap(predicted.size(), correlation, seed);
}

}  // namespace syntagma
