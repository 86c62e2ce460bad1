// The experiment on verbs.
#pragma once

#include "syntagma/engine/planner.hpp"

namespace syntagma {

/// Word vectors, verb models, and scores on phrase and word benchmarks; without benchmarks, as much
/// of that as the job has sections for.
void plan_verb_experiment(Planner& planner);

}  // namespace syntagma
