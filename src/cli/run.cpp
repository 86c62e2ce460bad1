#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "cli/dry_run.hpp"
#include "cli/printing.hpp"
#include "syntagma/cli/command.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/engine/run_job.hpp"
#include "syntagma/experiments/experiments.hpp"
#include "syntagma/formats/limits.hpp"
#include "syntagma/slurm/slurm.hpp"

namespace syntagma {
namespace {

std::vector<std::uint32_t> stages_of_shard(const JobPlan& plan, const std::string& shard) {
  std::size_t index = 0, count = 0;
  char more = 0;
  if (std::sscanf(shard.c_str(), "shared/%zu%c", &count, &more) == 1 && count > 0 &&
      count <= kMaxRuns) {
    return shared_stages(plan, count);
  }
  if (std::sscanf(shard.c_str(), "%zu/%zu%c", &index, &count, &more) == 2 && index < count &&
      count <= kMaxRuns) {
    return shard_stages(plan, index, count);
  }
  throw InputError(fmt::format("--shard cannot be '{}'", shard),
                   "write K/N, with K from 0 to N - 1, or shared/N");
}

void print_summary(const JobPlan& plan, const RunOutcome& outcome) {
  const H5Reader results = open_results(plan.folder);
  print_scores(results);
  std::fflush(stdout);
  const Texts statuses = results.read_strings("runs/status");
  const auto failed = std::ranges::count(statuses, "failed"),
             done = std::ranges::count(statuses, "done");
  const std::string file = plan.graph.out() / "results.h5";
  if (outcome.status == 0) return fmt::print(stderr, "syntagma: results are in {}\n", file);
  if (done > 0) fmt::print(stderr, "syntagma: {} has the {} finished runs\n", file, done);
  if (outcome.stopped)
    fmt::print(stderr, "syntagma: stopped with work left; running the job again resumes it\n");
  if (failed > 0) {
    fmt::print(stderr, "syntagma: {} of {} runs failed; `syntagma status {}` has the causes\n",
               failed, statuses.size(), shell_word(plan.graph.out().native()));
  }
}

class RunCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("JOB", &job_, "The job file");
    arguments.optional("--set", &overrides_,
                       "KEY=VALUE in place of the job's; sweep.KEY=[...] sweeps");
    arguments.optional("--out", &out_, "The output folder, which all ranks share");
    arguments.optional("--dry-run", &dry_run_, "List the stages and their needs, and do nothing");
    arguments.optional("--shard", &shard_,
                       "For job arrays: K/N makes the Kth of N blocks of runs, "
                       "shared/N what several blocks need; neither gathers");
    arguments.optional("--gather", &gather_,
                       "Gather what is finished into results.h5, and compute nothing");
  }

  int run(const World& world) override {
    const auto plan = plan_job(world, job_, overrides_, out_, plan_experiment);
    if (dry_run_) {
      const std::vector<NodeAllowance> nodes = node_allowances(world);
      world.on_root([&] { print_dry_run(*plan, nodes); });
      return 0;
    }
    if (!shard_.empty()) return run_job(world, *plan, stages_of_shard(*plan, shard_), {}).status;
    const RunOutcome outcome = gather_ ? gather_job(world, *plan, add_derived_tables)
                                       : run_job(world, *plan, {}, add_derived_tables);
    world.on_root([&] { print_summary(*plan, outcome); });
    return outcome.status;
  }

 private:
  std::string job_, out_ = "out", shard_;
  Texts overrides_;
  bool dry_run_ = false, gather_ = false;
};

}  // namespace

std::unique_ptr<Command> run_command() { return std::make_unique<RunCommand>(); }

}  // namespace syntagma
