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

/// The one metric of held-out triples that every model has.
constexpr std::string_view kHeldOutMetric = "substitution";

std::string without_validation_prefix(const std::string& metric) {
  return metric.starts_with("dev_") || metric.starts_with("cv_")
             ? metric.substr(metric.find('_') + 1)
             : metric;
}

/// Each benchmark's first metric that rests on no test set; the one that [tune] used, if it did.
Criteria validation_criteria(const H5Reader& results, const ResultTable& scores) {
  const auto table = [&](const char* name) {
    return results.has(name) ? results.read_table(name) : ResultTable();
  };
  const ResultTable models = table("models"), tuning = table("tuning");
  std::set<std::string> trained, folded;
  for (std::size_t i = 0; i < models.rows(); ++i) {
    trained.insert(models.texts("benchmark")[i]);
    if (models.texts("test")[i].empty()) folded.insert(models.texts("benchmark")[i]);
  }
  Criteria criteria, tuned;
  for (std::size_t i = 0; i < tuning.rows(); ++i)
    tuned[tuning.texts("benchmark")[i]] = without_validation_prefix(tuning.texts("metric")[i]);
  if (trained.empty() && !tuned.empty()) return tuned;  // a verb job's tune.on
  for (std::size_t i = 0; i < scores.rows(); ++i) {
    const std::string &benchmark = scores.texts("benchmark")[i],
                      &metric = scores.texts("metric")[i];
    if (trained.empty() && benchmark == kHeldOutTriples && metric == kHeldOutMetric)
      return {{benchmark, metric}};
    const std::string plain = without_validation_prefix(metric);
    if (!trained.contains(benchmark) || (plain == metric && !folded.contains(benchmark))) continue;
    const auto known = criteria.try_emplace(benchmark, metric).first;
    if (plain == tuned[benchmark] && without_validation_prefix(known->second) != plain)
      known->second = metric;
  }
  return criteria;
}

std::optional<BestRun> best_by(const H5Reader& results, const ResultTable& scores,
                               const Criteria& criteria) {
  std::map<std::string, std::pair<double, std::size_t>> totals;  // by run: a sum, and its terms
  for (std::size_t i = 0; i < scores.rows(); ++i) {
    const auto wanted = criteria.find(scores.texts("benchmark")[i]);
    if (wanted == criteria.end() || wanted->second != scores.texts("metric")[i]) continue;
    auto& [sum, count] = totals[scores.texts("run")[i]];
    sum += merit_of(scores, i);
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

}  // namespace

std::size_t named_score(const ResultTable& scores, std::string name, const Location& where) {
  const StringIndex benchmarks(scores.texts("benchmark"));
  std::string metric(name == kHeldOutTriples ? kHeldOutMetric : "");
  if (const auto colon = name.rfind(':'); !benchmarks.find(name) && colon != name.npos) {
    metric = name.substr(colon + 1);
    name.resize(colon);
  }
  StringIndex metrics;
  for (std::size_t row = 0; row < scores.rows(); ++row) {
    if (scores.texts("benchmark")[row] != name) continue;
    if (metric.empty() || metric == scores.texts("metric")[row]) return row;
    metrics.intern(scores.texts("metric")[row]);
  }
  if (metrics.size() == 0) {
    throw InputError(where, fmt::format("there is no benchmark '{}'", name),
                     suggest(name, benchmarks.strings()));
  }
  throw InputError(where, fmt::format("{} has no metric '{}'", name, metric),
                   suggest(metric, metrics.strings()));
}

double merit_of(const ResultTable& scores, std::size_t row) {
  return scores.numbers("value")[row] *
         (scores.texts("metric")[row].ends_with("squared_error") ? -1 : 1);
}

Texts candidate_names(const Job& job) {
  Texts names;
  for (const Choice& candidate : job.candidates) {
    Texts settings;
    for (const auto& setting : candidate)
      settings.push_back(fmt::format("{} = {}", setting->key->name, setting->text));
    names.push_back(fmt::to_string(fmt::join(settings, ", ")));
  }
  return names;
}

ResultTable chosen_artifacts(const H5Reader& results) {
  ResultTable all = results.read_table("artifacts");
  if (!results.has("chosen_artifacts")) return all;
  const ResultTable chosen = results.read_table("chosen_artifacts");
  std::map<std::string, std::set<std::string>> of_run;
  for (std::size_t row = 0; row < chosen.rows(); ++row)
    of_run[chosen.texts("run")[row]].insert(chosen.texts("artifact")[row]);
  std::vector<std::size_t> rows;
  for (std::size_t row = 0; row < all.rows(); ++row) {
    const auto& names = of_run[all.texts("run")[row]];
    if (names.empty() || names.contains(std::filesystem::path(all.texts("path")[row]).filename()))
      rows.push_back(row);
  }
  return all.select(rows);
}

std::optional<BestRun> best_validated_run(const H5Reader& results) {
  const ResultTable scores = results.read_table("scores");
  return best_by(results, scores, validation_criteria(results, scores));
}

BestRun best_run(const H5Reader& results, std::string_view choice) {
  const ResultTable scores = results.read_table("scores");
  const Location where{results.path()};
  Criteria criteria;
  if (choice == "best") {
    criteria = validation_criteria(results, scores);
  } else {
    const std::size_t row =
        named_score(scores, std::string(choice.substr(choice.find(':') + 1)), where);
    criteria[scores.texts("benchmark")[row]] = scores.texts("metric")[row];
  }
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
