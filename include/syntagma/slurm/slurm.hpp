// Batch scripts for a job, and handing them to Slurm.
#pragma once

#include "syntagma/engine/job_plan.hpp"

namespace syntagma {

/// What a submission asks of Slurm.
struct SlurmRequest {
  bool array = false;
  std::size_t array_tasks = 0, throttle = 0, array_ranks = 1;
  std::size_t warning_seconds = 0, max_restarts = 0;
  bool requeue = true;
  std::optional<double> memory;  ///< bytes for each rank
  Texts modules;
  Texts launcher;
  Texts options;                      ///< for sbatch, a word each; later ones override earlier ones
  std::optional<double> node_memory;  ///< bytes for all the ranks of a node, from --mem
  std::size_t ranks_per_node = 1;     ///< the fewest that the fullest node can have
};

/// The [slurm] settings of the site's profile, overridden by the job's, and those by `options` for
/// sbatch. An empty `profile` is $SYNTAGMA_PROFILE, or ~/.config/syntagma/site.toml if it exists.
/// Throws InputError.
SlurmRequest slurm_request(const Job& job, const std::filesystem::path& profile,
                           const Texts& options);

/// Throws InputError, as check_memory() does, if the job would not fit what is asked for.
void check_request_memory(const JobPlan& plan, const SlurmRequest& request);

struct BatchScript {
  std::filesystem::path path;
  std::string text;
  Texts options;  ///< those in its #SBATCH lines
};

/// The scripts in the order they must run: one for an MPI job; for a job array, those of the shared
/// stages, the runs and the gather. They are to be kept in `folder`, and start `program`.
std::vector<BatchScript> batch_scripts(const JobPlan& plan, const SlurmRequest& request,
                                       const std::filesystem::path& folder,
                                       const std::filesystem::path& program);

/// A word that a shell reads as exactly `text`.
std::string shell_word(std::string_view text);

/// The most tasks that the cluster allows in one array; Slurm's default if it cannot be asked.
std::size_t slurm_array_limit();

/// Writes the scripts and submits each to run after the one before. Returns their job ids ("17", or
/// "17;cluster"), which are also kept beside them. If Slurm refuses one, cancels the others and
/// throws InputError. Within a Slurm job, removes that job's variables from the environment.
Texts submit_scripts(const std::vector<BatchScript>& scripts);

/// A line for each job of the submissions in `folder` that is still in Slurm's queue.
Texts queued_jobs(const std::filesystem::path& folder);

/// The file beside the scripts that has a line "<script> <job id>" for each Slurm job.
inline constexpr const char* kJobIdsFile = "ids";

}  // namespace syntagma
