// How much memory there is to use, in bytes.
#pragma once

#include <filesystem>

namespace syntagma {

/// What this process shares with the rest of its job on this node: the least of the machine's
/// memory, the control group's limit and what Slurm has granted.
double node_memory();

/// What this process alone may have: the least of `ulimit -v`, `ulimit -d` and Slurm's
/// --mem-per-cpu for its cores. Infinite if there is no such limit.
double process_memory();

/// The lowest limit of this process's control group and those above it, in version 1 or 2, by the
/// /proc and /sys under `root`. Infinite if there is none.
double control_group_memory(const std::filesystem::path& root = "/");

}  // namespace syntagma
