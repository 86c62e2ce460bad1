#include "syntagma/pipeline/experiments.hpp"

#include <algorithm>

namespace syntagma {
namespace {

bool has_training_set_or_parses(const Benchmark& benchmark) {
  return std::ranges::any_of(benchmark.settings.all(), [](const SettingRef& setting) {
    return setting->key == &kBenchmarkTrain || setting->key->name.ends_with("_parses");
  });
}

// What a job reads tells more than a key that it sets or sweeps, which may be there by mistake.
bool is_tree_job(const Job& job) {
  if (job.has_section("parser") ||
      std::ranges::any_of(job.benchmarks, has_training_set_or_parses)) {
    return true;
  }
  if (job.has_section("verbs") || job.has_section("triples")) return false;
  return job.has_section("kernel") || job.has_section("learner");
}

}  // namespace

void plan_experiment(Planner& planner) {
  if (is_tree_job(planner.job())) {
    plan_tree_experiment(planner);
  } else {
    plan_verb_experiment(planner);
  }
}

}  // namespace syntagma
