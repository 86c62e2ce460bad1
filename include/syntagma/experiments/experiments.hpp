// What the application gives the engine: the stages of a run, and the tables made from results.
#pragma once

#include "syntagma/engine/job_plan.hpp"
#include "syntagma/engine/results.hpp"

namespace syntagma {

/// Plans one run of the experiment that the key `experiment` names, or else of the one that the
/// job's sections and benchmarks point to.
void plan_experiment(Planner& planner);

/// Adds /comparisons, the sign tests between runs that have learners.
void add_derived_tables(ResultTables& tables);

}  // namespace syntagma
