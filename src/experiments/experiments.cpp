#include "syntagma/experiments/experiments.hpp"

#include <algorithm>

#include "syntagma/core/named_rows.hpp"
#include "syntagma/stages/learning/comparisons.hpp"
#include "syntagma/stages/learning/tree_experiment.hpp"
#include "syntagma/stages/verbs/verb_experiment.hpp"

namespace syntagma {
namespace {

bool has_training_set_or_parses(const Benchmark& benchmark) {
  return std::ranges::any_of(benchmark.settings.all(), [](const SettingRef& setting) {
    return setting->key == &kBenchmarkTrain || setting->key->name.ends_with("_parses") ||
           setting->key->name == "benchmark.model";
  });
}

// A job's inputs count before its other sections, since a stray setting may be a mistake.
bool is_tree_job(const Job& job) {
  if (job.has_section("parser") ||
      std::ranges::any_of(job.benchmarks, has_training_set_or_parses)) {
    return true;
  }
  if (job.has_section("verbs") || job.has_section("triples")) return false;
  return job.has_section("kernel") || job.has_section("learner") || job.has_section("term");
}

struct ExperimentKind {
  const char* name;
  void (*plan)(Planner&);
  bool (*suits)(const Job&);  ///< a job that names no experiment gets the first that suits it
};

constexpr ExperimentKind kExperiments[] = {
    {"trees", plan_tree_experiment, is_tree_job},
    {"verbs", plan_verb_experiment, [](const Job&) { return true; }},
};

Texts experiment_names() { return names_of(kExperiments); }

const Key<std::string> kExperiment{"experiment",
                                   "",
                                   "The kind of job; by default its sections and benchmarks tell.",
                                   {.choices = experiment_names}};

}  // namespace

void plan_experiment(Planner& planner) {
  const std::string& name = planner.job().settings.get(kExperiment);
  std::ranges::find_if(kExperiments, [&](const ExperimentKind& kind) {
    return name.empty() ? kind.suits(planner.job()) : name == kind.name;
  })->plan(planner);
}

void add_derived_tables(ResultTables& tables) {
  tables.erase("comparisons");  // those of merged files compared fewer runs
  if (!tables.contains("predictions")) return;
  ResultTable comparisons = compare_runs(tables.at("scores"), tables.at("predictions"));
  if (comparisons.rows() > 0) tables["comparisons"] = std::move(comparisons);
}

}  // namespace syntagma
