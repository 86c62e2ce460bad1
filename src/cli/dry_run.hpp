#pragma once

#include "syntagma/engine/job_plan.hpp"

namespace syntagma {

/// Lists each stage, whether it is cached and if not why, and what it is expected to need. Then
/// throws InputError if the job would not fit its memory limit.
void print_dry_run(const JobPlan& plan);

}  // namespace syntagma
