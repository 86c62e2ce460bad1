#include "syntagma/pipeline/experiments.hpp"

#include <algorithm>

namespace syntagma {

void plan_experiment(Planner& planner) {
  const Job& job = planner.job();
  const bool trains = std::ranges::any_of(job.benchmarks, [](const Benchmark& benchmark) {
    return benchmark.settings.find(kBenchmarkTrain) != nullptr;
  });
  if (trains || job.has_section("kernel") || job.has_section("learner") ||
      job.has_section("parser")) {
    plan_tree_experiment(planner);
  } else {
    plan_verb_experiment(planner);
  }
}

}  // namespace syntagma
