#include "syntagma/learn/task_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <stdexcept>

#include "syntagma/core/named_rows.hpp"

namespace syntagma {
namespace {

using Series = std::span<const double>;

struct ClassScores {
  double accuracy, macro_f1;  ///< the mean over the classes that are gold or predicted
};

/// On a sample in which item i occurs times[i] times.
ClassScores class_scores(Series gold, Series predicted, Series times) {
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
  return {2 * right / mentions, f1 / classes};
}

template <double ClassScores::*kScore>
Metric class_metric(std::string_view name) {
  return {name,
          [](const Targets& gold, Series predicted) {
            return class_scores(gold.values, predicted, std::vector(predicted.size(), 1.0)).*kScore;
          },
          [](const Targets& gold, Series predicted, std::uint64_t seed) {
            const auto score = [&](Series times) {
              return class_scores(gold.values, predicted, times).*kScore;
            };
            return bootstrap(predicted.size(), score, seed);
          }};
}

template <auto kScore, auto kMeasure>
Metric correlation_metric(std::string_view name) {
  return {name,
          [](const Targets& gold, Series predicted) { return kScore(gold.values, predicted); },
          [](const Targets& gold, Series predicted, std::uint64_t seed) {
            return kMeasure(gold.values, predicted, seed);
          }};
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

std::vector<double> wrong_classes(Series gold, Series predicted) {
  std::vector<double> errors(gold.size());
  std::ranges::transform(gold, predicted, errors.begin(), std::not_equal_to{});
  return errors;
}

/// Their mean square is 2 (1 − Pearson's r), whatever the scale of either series.
std::vector<double> standardised_distances(Series gold, Series predicted) {
  std::vector<double> errors(gold.size());
  std::ranges::transform(standard_scores(gold), standard_scores(predicted), errors.begin(),
                         [](double x, double y) { return std::abs(x - y); });
  return errors;
}

}  // namespace

const std::vector<TaskKind>& task_kinds() {
  using enum TaskKind::Labels;
  using enum TaskKind::Predictor;
  static const Metric accuracy = class_metric<&ClassScores::accuracy>("accuracy"),
                      macro_f1 = class_metric<&ClassScores::macro_f1>("macro_f1"),
                      r = correlation_metric<pearson, bootstrap_pearson>("pearson"),
                      rho = correlation_metric<spearman, bootstrap_spearman>("spearman");
  static const std::vector<TaskKind> table{
      {"classification", classes, learner, {accuracy, macro_f1}, wrong_classes},
      {"regression", scores, learner, {r, rho}, standardised_distances},
      {"similarity", scores, similarities, {r, rho}, standardised_distances},
      {"fidelity", none, approximation, {rho}, standardised_distances},
  };
  return table;
}

const TaskKind& find_task(std::string_view name) { return row_named(task_kinds(), name, "task"); }

std::uint64_t TaskKind::digest() const {
  return static_cast<std::uint64_t>(&find_task(name) - task_kinds().data());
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
