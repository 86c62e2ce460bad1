#include "engine/best_run.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "syntagma/core/error.hpp"
#include "syntagma/core/string_index.hpp"

namespace syntagma {
namespace {

/// A metric for each benchmark that counts.
using Criteria = std::map<std::string, std::string>;

constexpr std::string_view kHeldOutTriples = "held-out";

std::string without_validation_prefix(const std::string& metric) {
  return metric.starts_with("dev_") || metric.starts_with("cv_")
             ? metric.substr(metric.find('_') + 1)
             : metric;
}

/// Each benchmark's first metric that rests on no test set; the one that [tune] used, if it did.
Criteria validation_criteria(const H5Reader& results, const ResultTable& scores) {
  std::set<std::string> own, folded{std::string(kHeldOutTriples)};
  std::set<std::pair<std::string, std::string>> tuned;
  const ResultTable models = results.has("models") ? results.read_table("models") : ResultTable();
  for (std::size_t i = 0; i < models.rows(); ++i)
    (models.texts("test")[i].empty() ? folded : own).insert(models.texts("benchmark")[i]);
  const ResultTable tuning = results.has("tuning") ? results.read_table("tuning") : ResultTable();
  for (std::size_t i = 0; i < tuning.rows(); ++i) {
    own.insert(tuning.texts("benchmark")[i]);
    tuned.emplace(tuning.texts("benchmark")[i],
                  without_validation_prefix(tuning.texts("metric")[i]));
  }
  Criteria criteria;
  for (std::size_t i = 0; i < scores.rows(); ++i) {
    const std::string &benchmark = scores.texts("benchmark")[i],
                      &metric = scores.texts("metric")[i];
    const std::string plain = without_validation_prefix(metric);
    if (!folded.contains(benchmark) && (!own.contains(benchmark) || plain == metric)) continue;
    if (!criteria.contains(benchmark) || tuned.contains({benchmark, plain}))
      criteria[benchmark] = metric;
  }
  if (criteria.size() > 1) criteria.erase(std::string(kHeldOutTriples));
  return criteria;
}

std::optional<BestRun> best_by(const H5Reader& results, const ResultTable& scores,
                               const Criteria& criteria) {
  std::map<std::string, std::pair<double, std::size_t>> totals;  // by run: a sum, and its terms
  for (std::size_t i = 0; i < scores.rows(); ++i) {
    const auto wanted = criteria.find(scores.texts("benchmark")[i]);
    if (wanted == criteria.end() || wanted->second != scores.texts("metric")[i]) continue;
    auto& [sum, count] = totals[scores.texts("run")[i]];
    sum += scores.numbers("value")[i] * (wanted->second.ends_with("squared_error") ? -1 : 1);
    ++count;
  }
  Texts names;
  for (const auto& [benchmark, metric] : criteria) names.push_back(metric + " on " + benchmark);
  std::optional<BestRun> best;
  double highest = -HUGE_VAL;
  for (const std::string& run : results.read_strings("runs/run")) {
    const auto [sum, count] = totals[run];
    if (count == 0 || count < criteria.size() || !(sum > highest)) continue;
    highest = sum;
    best = {run,
            fmt::format("{}{}", names.size() > 1 ? "the mean of " : "", fmt::join(names, ", "))};
  }
  return best;
}

Criteria named_criteria(const ResultTable& scores, std::string benchmark, const Location& where) {
  const StringIndex benchmarks(scores.texts("benchmark"));
  std::string metric;
  if (const auto colon = benchmark.rfind(':');
      !benchmarks.find(benchmark) && colon != benchmark.npos) {
    metric = benchmark.substr(colon + 1);
    benchmark.resize(colon);
  }
  StringIndex metrics;
  for (std::size_t i = 0; i < scores.rows(); ++i) {
    if (scores.texts("benchmark")[i] == benchmark) metrics.intern(scores.texts("metric")[i]);
  }
  if (metrics.size() == 0) {
    throw InputError(where, fmt::format("there is no benchmark '{}'", benchmark),
                     suggest(benchmark, benchmarks.strings()));
  }
  if (!metric.empty() && !metrics.find(metric)) {
    throw InputError(where, fmt::format("{} has no metric '{}'", benchmark, metric),
                     suggest(metric, metrics.strings()));
  }
  return {{benchmark, metric.empty() ? std::string(metrics[0]) : metric}};
}

}  // namespace

std::optional<BestRun> best_validated_run(const H5Reader& results) {
  const ResultTable scores = results.read_table("scores");
  return best_by(results, scores, validation_criteria(results, scores));
}

BestRun best_run(const H5Reader& results, std::string_view choice) {
  const ResultTable scores = results.read_table("scores");
  const Location where{results.path()};
  const Criteria criteria =
      choice == "best"
          ? validation_criteria(results, scores)
          : named_criteria(scores, std::string(choice.substr(choice.find(':') + 1)), where);
  if (criteria.empty()) {
    throw InputError(where,
                     "its runs have only test scores, and choosing by those would inflate them",
                     "give a benchmark `dev`, set learner.folds, or name what to choose by, as in "
                     "--run best:BENCHMARK");
  }
  if (const auto best = best_by(results, scores, criteria)) return *best;
  throw InputError(where, fmt::format("no run has the scores that {} chooses by", choice),
                   "see which runs failed with `syntagma status`");
}

}  // namespace syntagma
