#include "syntagma/stages/learning/comparisons.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "syntagma/learn/task_scores.hpp"

namespace syntagma {
namespace {

/// How well one run did on one benchmark; higher is better in both.
struct BenchmarkOutcome {
  Numbers items;
  std::optional<double> score;
};

struct RunOutcomes {
  std::string run;
  std::map<std::string, BenchmarkOutcome> benchmarks;
};

std::vector<RunOutcomes> run_outcomes(const ResultTable& scores, const ResultTable& predictions) {
  std::vector<RunOutcomes> runs;
  std::map<std::string, std::size_t> places;
  const Texts &ids = predictions.texts("run"), &benchmarks = predictions.texts("benchmark");
  const Numbers& errors = predictions.numbers("error");
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (std::isnan(errors[i])) continue;  // a pair of a fidelity task
    const auto [place, added] = places.try_emplace(ids[i], runs.size());
    if (added) runs.push_back({.run = ids[i]});
    runs[place->second].benchmarks[benchmarks[i]].items.push_back(-errors[i]);
  }
  for (std::size_t i = 0; i < scores.rows(); ++i) {
    const auto place = places.find(scores.texts("run")[i]);
    if (place == places.end()) continue;
    auto& outcomes = runs[place->second].benchmarks;
    const auto outcome = outcomes.find(scores.texts("benchmark")[i]);
    if (outcome != outcomes.end() && !outcome->second.score)
      outcome->second.score = scores.numbers("value")[i];
  }
  return runs;
}

void add_comparisons(ResultTable& table, const RunOutcomes& a, const RunOutcomes& b) {
  const auto add = [&](const std::string& benchmark, const std::string& name,
                       const SignTest& test) {
    table.append(ResultTable()
                     .add("run_a", Texts{a.run})
                     .add("run_b", Texts{b.run})
                     .add("benchmark", Texts{benchmark})
                     .add("test", Texts{name})
                     .add("wins", Integers{static_cast<std::int64_t>(test.wins)})
                     .add("losses", Integers{static_cast<std::int64_t>(test.losses)})
                     .add("p", Numbers{test.p}));
  };
  Numbers scores_a, scores_b;
  for (const auto& [benchmark, first] : a.benchmarks) {
    const auto found = b.benchmarks.find(benchmark);
    if (found == b.benchmarks.end() || found->second.items.size() != first.items.size()) continue;
    add(benchmark, "sign_items", sign_test(first.items, found->second.items));
    if (!first.score || !found->second.score) continue;
    scores_a.push_back(*first.score);
    scores_b.push_back(*found->second.score);
  }
  if (scores_a.size() > 1) add("all", "sign_benchmarks", sign_test(scores_a, scores_b));
}

}  // namespace

ResultTable compare_runs(const ResultTable& scores, const ResultTable& predictions) {
  constexpr std::size_t kMostRuns = 50;
  ResultTable table;
  if (predictions.find("error") == nullptr) return table;
  const auto runs = run_outcomes(scores, predictions);
  for (std::size_t a = 0; a < (runs.size() <= kMostRuns ? runs.size() : 1); ++a) {
    for (std::size_t b = a + 1; b < runs.size(); ++b) add_comparisons(table, runs[a], runs[b]);
  }
  return table;
}

}  // namespace syntagma
