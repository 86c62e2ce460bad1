#include "syntagma/learn/task_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <stdexcept>

namespace syntagma {
namespace {

/// Accuracy or macro-F1 on a sample in which item i occurs times[i] times.
double class_score(std::string_view metric, std::span<const double> gold,
                   std::span<const double> predicted, std::span<const double> times) {
  struct Tally {
    double right = 0, mentions = 0;  // as gold or as prediction, so F1 = 2 right / mentions
  };
  std::vector<Tally> tallies;
  for (std::size_t i = 0; i < gold.size(); ++i) {
    const auto g = static_cast<std::size_t>(gold[i]), p = static_cast<std::size_t>(predicted[i]);
    tallies.resize(std::max({tallies.size(), g + 1, p + 1}));
    tallies[g].mentions += times[i];
    tallies[p].mentions += times[i];
    if (g == p) tallies[g].right += times[i];
  }
  double right = 0, mentions = 0, f1 = 0, classes = 0;
  for (const Tally& tally : tallies) {
    if (tally.mentions == 0) continue;
    right += tally.right;
    mentions += tally.mentions;
    f1 += 2 * tally.right / tally.mentions;
    ++classes;
  }
  if (metric == "accuracy") return 2 * right / mentions;
  if (metric == "macro_f1") return f1 / classes;
  throw std::logic_error("unknown metric");
}

std::vector<double> standard_scores(std::span<const double> values) {
  std::vector<double> scores(values.size());
  if (values.empty() || std::ranges::min(values) == std::ranges::max(values)) return scores;
  const auto n = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / n;
  double variance = 0;
  for (const double x : values) variance += (x - mean) * (x - mean) / n;
  std::ranges::transform(values, scores.begin(),
                         [&](double x) { return (x - mean) / std::sqrt(variance); });
  return scores;
}

}  // namespace

std::vector<std::string> task_metrics(bool regression) {
  if (regression) return {"pearson", "spearman"};
  return {"accuracy", "macro_f1"};
}

double task_score(std::string_view metric, std::span<const double> gold,
                  std::span<const double> predicted) {
  if (metric == "pearson") return pearson(gold, predicted);
  if (metric == "spearman") return spearman(gold, predicted);
  return class_score(metric, gold, predicted, std::vector<double>(gold.size(), 1));
}

Measurement estimate_task_score(std::string_view metric, std::span<const double> gold,
                                std::span<const double> predicted, std::uint64_t seed) {
  if (metric == "pearson") return bootstrap_pearson(gold, predicted, seed);
  if (metric == "spearman") return bootstrap_spearman(gold, predicted, seed);
  const auto score = [&](std::span<const double> times) {
    return class_score(metric, gold, predicted, times);
  };
  return bootstrap(gold.size(), score, seed);
}

std::vector<double> item_errors(bool regression, std::span<const double> gold,
                                std::span<const double> predicted) {
  std::vector<double> errors(gold.size());
  if (regression) {
    std::ranges::transform(standard_scores(gold), standard_scores(predicted), errors.begin(),
                           [](double x, double y) { return std::abs(x - y); });
  } else {
    std::ranges::transform(gold, predicted, errors.begin(), std::not_equal_to{});
  }
  return errors;
}

SignTest sign_test(std::span<const double> a, std::span<const double> b) {
  if (a.size() != b.size()) throw std::logic_error("the sign test needs paired values");
  SignTest test;
  for (std::size_t i = 0; i < a.size(); ++i) {
    test.wins += a[i] > b[i] ? 1 : 0;
    test.losses += a[i] < b[i] ? 1 : 0;
  }
  const auto n = static_cast<double>(test.wins + test.losses);
  double tail = 0, log_term = -n * std::numbers::ln2;  // log of C(n, k) / 2^n
  for (std::size_t k = 0; k <= std::min(test.wins, test.losses); ++k) {
    tail += std::exp(log_term);
    log_term += std::log((n - static_cast<double>(k)) / static_cast<double>(k + 1));
  }
  test.p = std::min(1.0, 2 * tail);
  return test;
}

}  // namespace syntagma
