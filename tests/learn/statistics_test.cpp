#include "syntagma/learn/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "syntagma/core/random.hpp"

namespace syntagma {
namespace {

using Series = std::vector<double>;

TEST(Statistics, TiesShareTheirMeanRank) {
  EXPECT_EQ(average_ranks(Series{30, 10, 30, 20, 30}), (Series{4, 1, 4, 2, 4}));
}

TEST(Statistics, CorrelationsMatchAHandCalculation) {
  // Centred, the series are (-1, 0, 1) and (-2, -1, 3).
  EXPECT_NEAR(pearson(Series{1, 2, 3}, Series{1, 2, 6}), 5 / std::sqrt(2.0 * 14), 1e-12);
  EXPECT_NEAR(pearson(Series{1e9 + 1, 1e9 + 2, 1e9 + 3}, Series{1, 2, 6}), 5 / std::sqrt(28), 1e-9);
  // Centred ranks: (-1.5, -0.5, 0.5, 1.5) and (-1.5, 0, 0, 1.5).
  EXPECT_NEAR(spearman(Series{1, 2, 3, 40}, Series{1, 5, 5, 6}), 4.5 / std::sqrt(5 * 4.5), 1e-12);
}

TEST(Statistics, PearsonIsTheSameOnAVeryLargeOrSmallScale) {
  for (const double unit : {1e100, 1e-100}) {
    const Series x{unit, 2 * unit, 3 * unit}, y{unit, 2 * unit, 6 * unit};
    EXPECT_NEAR(pearson(x, y), 5 / std::sqrt(28), 1e-12) << unit;
  }
}

TEST(Statistics, AnUndefinedCorrelationIsNaN) {
  const Series constant{0.1, 0.1, 0.1}, rising{1, 2, 3}, broken{1, std::nan(""), 3};
  for (const Series& bad : {constant, broken}) {
    EXPECT_TRUE(std::isnan(pearson(bad, rising)));
    EXPECT_TRUE(std::isnan(spearman(rising, bad)));
    EXPECT_TRUE(std::isnan(bootstrap_spearman(bad, rising, 1).low));
  }
  EXPECT_TRUE(std::isnan(pearson(Series{}, Series{})));
  EXPECT_TRUE(std::isnan(bootstrap_mean(Series{}, 1).value));
}

TEST(Statistics, TheIntervalOfAnAccuracyIsTheBinomialOne) {
  Series right(400, 0.0);
  std::fill_n(right.begin(), 300, 1.0);
  const Measurement accuracy = bootstrap_mean(right, 1);
  const double margin = 1.96 * std::sqrt(0.75 * 0.25 / 400);
  EXPECT_EQ(accuracy.value, 0.75);
  EXPECT_NEAR(accuracy.low, 0.75 - margin, 0.006);
  EXPECT_NEAR(accuracy.high, 0.75 + margin, 0.006);
}

TEST(Statistics, WeightedResamplesEqualResamplesWrittenOut) {
  Random random(1, "ratings");
  Series predicted, ratings;
  std::vector<std::uint32_t> rated;
  for (std::uint32_t item = 0; item < 12; ++item) {
    predicted.push_back(std::round(2 * random.normal()));
    for (std::uint64_t n = 1 + random.below(5); n > 0; --n) {
      rated.push_back(item);
      ratings.push_back(std::round(predicted.back() / 2 + random.normal()));
    }
  }
  const auto written_out = [&](std::span<const double> times) {
    Series x, y;
    for (std::size_t k = 0; k < rated.size(); ++k) {
      x.insert(x.end(), static_cast<std::size_t>(times[rated[k]]), predicted[rated[k]]);
      y.insert(y.end(), static_cast<std::size_t>(times[rated[k]]), ratings[k]);
    }
    return spearman(x, y);
  };
  const Measurement plain = bootstrap(predicted.size(), written_out, 7);
  const Measurement fast = bootstrap_spearman_ratings(predicted, rated, ratings, 7);
  EXPECT_NEAR(fast.value, plain.value, 1e-12);
  EXPECT_NEAR(fast.low, plain.low, 1e-12);
  EXPECT_NEAR(fast.high, plain.high, 1e-12);
  EXPECT_LT(fast.low, fast.value);
  EXPECT_GT(fast.high, fast.value);
}

}  // namespace
}  // namespace syntagma
