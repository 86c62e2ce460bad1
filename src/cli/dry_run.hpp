#pragma once

#include "syntagma/engine/memory_limit.hpp"

namespace syntagma {

/// Lists each stage, whether it is cached and if not why, and what it is expected to need. Then
/// throws InputError if the job would not fit the `nodes`.
void print_dry_run(const JobPlan& plan, std::span<const NodeAllowance> nodes);

}  // namespace syntagma
