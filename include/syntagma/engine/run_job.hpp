// Running a planned job: whole, or as one piece of a job array.
#pragma once

#include "syntagma/engine/job_plan.hpp"
#include "syntagma/engine/results.hpp"

namespace syntagma {

struct RunOutcome {
  int status = 0;  ///< 0 if all that was asked for is done; 2 if only bad input stood in the way
  bool stopped = false;  ///< by request_stop(), with work left
};

/// Collective: makes `targets` (without a list, every stage) and gathers results.h5, on the way
/// too. With targets, nothing is gathered. Every rank gets the same outcome.
RunOutcome run_job(const World& world, const JobPlan& plan,
                   const std::optional<std::vector<std::uint32_t>>& targets,
                   const TableDeriver& derive);

/// Collective: gathers results.h5 from what the output folder holds now, and computes nothing.
RunOutcome gather_job(const World& world, const JobPlan& plan, const TableDeriver& derive);

}  // namespace syntagma
