#include "syntagma/pipeline/experiments.hpp"

namespace syntagma {

void plan_verb_experiment(Planner& planner) {
  throw InputError({planner.job().file}, "this build has no verb stages", "");
}

}  // namespace syntagma
