#include "syntagma/pipeline/experiments.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_pipeline_experiments() {
  plan_verb_experiment(arg<Planner&>());
  plan_tree_experiment(arg<Planner&>());
  plan_experiment(arg<Planner&>());
}

}  // namespace api
