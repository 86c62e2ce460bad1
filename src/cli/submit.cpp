#include <fmt/core.h>

#include <algorithm>

#include "syntagma/cli/command.hpp"
#include "syntagma/engine/run_job.hpp"
#include "syntagma/experiments/experiments.hpp"
#include "syntagma/slurm/slurm.hpp"

namespace syntagma {
namespace {

// Each submission has its own scripts and logs, since a job in the queue may still read the last.
std::filesystem::path next_submission(const JobPlan& plan) {
  for (int number = 1;; ++number) {
    std::filesystem::path folder = plan.folder / "slurm" / std::to_string(number);
    if (!std::filesystem::exists(folder)) return folder;
  }
}

class SubmitCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("JOB", &job_, "The job file; options for sbatch may follow it");
    arguments.optional("--set", &overrides_, "KEY=VALUE in place of the job's");
    arguments.optional("--out", &out_, "The output folder, which all nodes share");
    arguments.optional("--site", &site_, "The site's profile: a TOML file with [slurm]");
    arguments.optional("--print", &print_, "Show the scripts, and submit nothing");
    arguments.rest(&options_);
  }

  int run(const World& world) override {
    const auto plan = plan_job(world, job_, overrides_, out_, plan_experiment);
    SlurmRequest request = slurm_request(plan->job, site_, options_);
    if (request.array) request.array_tasks = std::min(request.array_tasks, slurm_array_limit());
    if (request.array_tasks == 0)
      throw InputError("this cluster allows no job arrays", "use --set slurm.mode=mpi");
    check_request_memory(*plan, request);
    const auto scripts = batch_scripts(*plan, request, next_submission(*plan),
                                       std::filesystem::read_symlink("/proc/self/exe"));
    if (print_) {
      for (const BatchScript& script : scripts)
        fmt::print("{}{}", &script == &scripts.front() ? "" : "\n", script.text);
      return 0;
    }
    // The scripts run the job as it is now, and `status` and `gc` know of it while it waits.
    gather_job(world, *plan, add_derived_tables);
    const Texts ids = submit_scripts(scripts);
    for (std::size_t i = 0; i < ids.size(); ++i)
      fmt::print("Submitted batch job {} ({})\n", ids[i], scripts[i].path.native());
    fmt::print(stderr, "syntagma: follow it with `syntagma status {}`\n", shell_word(out_));
    return 0;
  }

 private:
  std::string job_, out_ = "out", site_;
  Texts overrides_, options_;
  bool print_ = false;
};

}  // namespace

std::unique_ptr<Command> submit_command() { return std::make_unique<SubmitCommand>(); }

}  // namespace syntagma
