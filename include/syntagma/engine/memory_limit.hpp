// Refusing a job that cannot fit, before any work.
#pragma once

#include <cmath>

#include "syntagma/engine/job_plan.hpp"

namespace syntagma {

extern const Key<std::string> kMemoryLimit;
extern const Key<std::string> kSlurmMemory;

/// The bytes that a key such as "4G" stands for, if it is set. Throws InputError.
std::optional<double> size_setting(const Settings& settings, const Key<std::string>& key);

/// The memory that the ranks of one node have, in bytes.
struct NodeAllowance {
  double shared = HUGE_VAL;    ///< among them all
  double per_rank = HUGE_VAL;  ///< the most for one of them, even if the others are idle
  std::size_t ranks = 1;
};

/// Collective: that of each node of this launch, on rank 0; empty elsewhere.
std::vector<NodeAllowance> node_allowances(const World& world);

/// Throws InputError, with the setting to change, if the stages that are not finished are expected
/// to need more than one of the `nodes` has. limits.memory, if the job sets it, stands in for them.
void check_memory(const Graph& graph, const Job& job, const StageReports& reports,
                  std::span<const NodeAllowance> nodes);

}  // namespace syntagma
