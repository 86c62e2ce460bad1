// The kinds of experiment. Each asks the planner for the stages of one run and reports its scores.
#pragma once

#include "syntagma/pipeline/planner.hpp"

namespace syntagma {

/// Word vectors, verb models, and scores on phrase and word benchmarks; without benchmarks, as much
/// of that as the job has sections for.
void plan_verb_experiment(Planner& planner);

/// Trees, kernels and learners, and scores on sentence benchmarks.
void plan_tree_experiment(Planner& planner);

/// The tree experiment if the job has [kernel], [learner] or [parser], or a benchmark with a
/// training set; else the verb experiment.
void plan_experiment(Planner& planner);

}  // namespace syntagma
