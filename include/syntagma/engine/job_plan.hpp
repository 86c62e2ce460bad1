// A job expanded into its runs and their stages.
#pragma once

#include "syntagma/engine/planner.hpp"
#include "syntagma/engine/survey.hpp"

namespace syntagma {

struct Run {
  std::string id;  ///< a hash of the settings that it reads
  Choice swept;    ///< its point of the sweep, less the keys that it ignores
  RunPlan plan;
};

struct JobPlan {
  JobPlan(Job job, const std::filesystem::path& out);

  Job job;
  Graph graph;
  std::vector<Run> runs;
  bool keep_models = true;
  /// OUT/jobs/<name>-<hash>, where the hash covers the job and the content of its files.
  std::filesystem::path folder;

  /// The copy of the job in `folder`, which plans to the same folder.
  std::filesystem::path resolved_file() const { return folder / (job.name + ".toml"); }
};

using Experiment = std::function<void(Planner&)>;

/// Fills in the runs and the graph. Points that differ only in keys which they ignore are one run.
/// Throws InputError, also for a swept or tuned key that no run reads.
void plan_runs(JobPlan& plan, const Experiment& experiment);

/// Collective: reads a job and plans it on every rank.
std::unique_ptr<JobPlan> plan_job(const World& world, const std::filesystem::path& file,
                                  const Texts& overrides, const std::filesystem::path& out,
                                  const Experiment& experiment);

/// The stages of the runs in shard `index` of `count`; and those that several shards need.
std::vector<std::uint32_t> shard_stages(const JobPlan& plan, std::size_t index, std::size_t count);
std::vector<std::uint32_t> shared_stages(const JobPlan& plan, std::size_t count);

}  // namespace syntagma
