#include "syntagma/learn/task_scores.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numbers>
#include <numeric>
#include <stdexcept>

#include "syntagma/core/named_rows.hpp"
#include "syntagma/core/string_index.hpp"
#include "syntagma/learn/ranking.hpp"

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

/// SemEval-2010's official score: the mean F1 of the gold relations, without the class that stands
/// for none. A class is a relation and its direction, and a wrong direction is an error.
Statistic relation_statistic(const Targets& gold, Series predicted) {
  StringIndex names(std::vector<std::string>{"other", "no_relation", "none", "na"});
  const std::size_t first_relation = names.size();
  Subset relation_of;
  for (std::string name : gold.classes) {
    for (char& c : name) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    std::erase(name, ' ');
    const bool directed = name.ends_with("(e1,e2)") || name.ends_with("(e2,e1)");
    relation_of.push_back(names.intern(directed ? name.substr(0, name.rfind('(')) : name));
  }
  return [=, &gold, count = names.size()](Series times) {
    std::vector<double> right(count), wanted(count), given(count);
    for (std::size_t i = 0; i < predicted.size(); ++i) {
      const auto relation = relation_of[static_cast<std::size_t>(gold.values[i])];
      wanted[relation] += times[i];
      given[relation_of[static_cast<std::size_t>(predicted[i])]] += times[i];
      if (predicted[i] == gold.values[i]) right[relation] += times[i];
    }
    double sum = 0, relations = 0;
    for (std::size_t r = first_relation; r < count; ++r) {
      if (wanted[r] == 0) continue;
      sum += 2 * right[r] / (wanted[r] + given[r]);
      ++relations;
    }
    return sum / relations;
  };
}

Metric relation_metric() {
  return {"relation_f1",
          [](const Targets& gold, Series predicted) {
            return relation_statistic(gold, predicted)(std::vector(predicted.size(), 1.0));
          },
          [](const Targets& gold, Series predicted, std::uint64_t seed) {
            return bootstrap(predicted.size(), relation_statistic(gold, predicted), seed);
          }};
}

template <double GroupRanking::*kScore>
std::vector<double> scores_of_groups(const Targets& gold, Series predicted) {
  std::vector<double> scores;
  for (const GroupRanking& group : rank_groups(gold, predicted)) {
    if (group.scored) scores.push_back(group.*kScore);
  }
  return scores;
}

template <double GroupRanking::*kScore>
Metric ranking_metric(std::string_view name) {
  return {name,
          [](const Targets& gold, Series predicted) {
            const auto scores = scores_of_groups<kScore>(gold, predicted);
            return std::accumulate(scores.begin(), scores.end(), 0.0) /
                   static_cast<double>(scores.size());
          },
          [](const Targets& gold, Series predicted, std::uint64_t seed) {
            return bootstrap_mean(scores_of_groups<kScore>(gold, predicted), seed);
          }};
}

std::vector<double> missed_precision(const Targets& gold, Series predicted) {
  std::vector<double> errors(predicted.size(), NAN);
  for (const GroupRanking& group : rank_groups(gold, predicted)) {
    if (group.scored) errors[group.members.front()] = 1 - group.average_precision;
  }
  return errors;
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
                      rho = correlation_metric<spearman, bootstrap_spearman>("spearman"),
                      map = ranking_metric<&GroupRanking::average_precision>("map"),
                      mrr = ranking_metric<&GroupRanking::reciprocal_rank>("mrr"),
                      p_at_1 = ranking_metric<&GroupRanking::precision_at_1>("p_at_1");
  static const std::vector<TaskKind> table{
      {"classification", classes, learner, {accuracy, macro_f1}, wrong_classes},
      {"regression", scores, learner, {r, rho}, standardised_distances},
      {"similarity", scores, similarities, {r, rho}, standardised_distances},
      {"fidelity", none, approximation, {rho}, standardised_distances},
      {"ranking", relevances, learner, {map, mrr, p_at_1}, nullptr, make_folds, missed_precision},
      {"relations", classes, learner, {relation_metric(), accuracy, macro_f1}, wrong_classes},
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
