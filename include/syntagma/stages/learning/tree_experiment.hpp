// The experiment on trees.
#pragma once

#include "syntagma/engine/planner.hpp"

namespace syntagma {

/// Trees, kernels and learners, and scores on sentence benchmarks.
void plan_tree_experiment(Planner& planner);

}  // namespace syntagma
