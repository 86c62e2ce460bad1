// Release 0.1's names for the engine, which then knew the application's experiments and tables.
#pragma once

#include "syntagma/engine/gather.hpp"
#include "syntagma/engine/memory_limit.hpp"
#include "syntagma/engine/merge.hpp"
#include "syntagma/engine/run_job.hpp"
#include "syntagma/experiments/experiments.hpp"
#include "syntagma/slurm/slurm.hpp"

namespace syntagma {

// A job key exists once the file that declares it is linked, and these two lead to all of them.
[[gnu::used]] static constexpr std::pair kLinksEveryJobKey{&plan_experiment, &slurm_request};

inline std::unique_ptr<JobPlan> plan_job(const World& world, const std::filesystem::path& file,
                                         const Texts& overrides, const std::filesystem::path& out) {
  return plan_job(world, file, overrides, out, plan_experiment);
}
inline RunOutcome run_job(const World& world, const JobPlan& plan,
                          const std::optional<std::vector<std::uint32_t>>& targets = {}) {
  return run_job(world, plan, targets, add_derived_tables);
}
inline RunOutcome gather_job(const World& world, const JobPlan& plan) {
  return gather_job(world, plan, add_derived_tables);
}
inline void gather_results(const JobPlan& plan, const StageReports& reports, const Launch& launch) {
  gather_results(plan, reports, launch, add_derived_tables);
}
inline void merge_results(const std::vector<std::filesystem::path>& inputs,
                          const std::filesystem::path& output) {
  merge_results(inputs, output, add_derived_tables);
}
inline void derive_tables(ResultTables& tables) { derive_tables(tables, add_derived_tables); }

inline double available_memory() { return node_allowances(World()).front().per_rank; }
inline void check_memory(const JobPlan& plan, const StageReports& reports, double available) {
  check_memory(plan.graph, plan.job, reports, std::vector{NodeAllowance{.per_rank = available}});
}

using LaunchNotes = StatusFiles;
inline void read_notes(const Graph& graph, StageReports& reports) {
  read_status_files(graph, reports);
}

template <class Load>
auto remember(const Artifact& source, std::string_view what, const Load& load) {
  return cached_on_rank(source, what, load);
}
inline std::shared_ptr<const void> remember_erased(
    const std::string& name, const std::function<std::shared_ptr<const void>()>& load) {
  return cached_untyped(name, load);
}
inline void remember_for(const Stage* stage) { age_rank_cache(stage); }

}  // namespace syntagma
