#include "syntagma/pipeline/experiments.hpp"

namespace syntagma {

void plan_tree_experiment(Planner& planner) {
  throw InputError({planner.job().file}, "this build has no tree stages", "");
}

}  // namespace syntagma
