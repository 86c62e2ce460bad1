#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "syntagma/cli/command.hpp"
#include "syntagma/engine/gather.hpp"
#include "syntagma/engine/span.hpp"
#include "syntagma/experiments/experiments.hpp"
#include "syntagma/slurm/slurm.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kRunsNamed = 5;

struct RunState {
  std::string name, status, cause, log;
};

// From the artifacts as they are now. If the job's stages have changed, from its last results.
std::vector<RunState> run_states(const fs::path& folder, const fs::path& out) {
  const ResultTable runs = open_results(folder).read_table("runs");
  std::vector<RunState> states;
  for (std::size_t row = 0; row < runs.rows(); ++row) {
    states.push_back({runs.texts("run")[row] + " " + describe_run(runs, row),
                      runs.texts("status")[row], runs.texts("error")[row]});
  }
  const std::string name = folder.filename();
  std::unique_ptr<JobPlan> plan;
  const WarningScope run_has_warned([](const std::string&) {});
  const Failure failure = Failure::of([&] {
    plan = plan_job(World(), folder / (name.substr(0, name.rfind('-')) + ".toml"), {}, out,
                    plan_experiment);
  });
  if (failure || plan->folder.filename() != name) {
    fmt::print("  as last gathered, since {}\n",
               failure ? failure.message : "its files or this program have changed");
    return states;
  }
  StageReports reports = survey(plan->graph, plan->keep_models);
  read_status_files(plan->graph, reports);
  for (std::size_t i = 0; i < states.size(); ++i) {
    const auto [status, report] = run_status(plan->runs.at(i), reports);
    states[i].status = status;
    if (report == nullptr) continue;
    const StageNode& node = plan->graph.nodes()[static_cast<std::size_t>(report - reports.data())];
    states[i].cause =
        report->failure ? report->failure.message : fmt::format("in the {} stage", node.name);
    states[i].log = report->log;
  }
  return states;
}

void print_causes(const std::vector<RunState>& states) {
  std::map<std::string, Texts> by_cause;
  for (const RunState& run : states) {
    if (run.status != "failed" && run.status != "running") continue;
    by_cause[fmt::format("{}: {}{}", run.status, run.cause,
                         run.log.empty() ? "" : "\n    log: " + run.log)]
        .push_back(run.name);
  }
  for (const auto& [cause, names] : by_cause) {
    fmt::print("  {}\n", cause);
    for (std::size_t i = 0; i < std::min(names.size(), kRunsNamed); ++i)
      fmt::print("    run {}\n", names[i]);
    if (names.size() > kRunsNamed) fmt::print("    and {} more runs\n", names.size() - kRunsNamed);
  }
}

void print_job_status(const fs::path& folder, const fs::path& out) {
  fmt::print("{}\n", folder.native());
  const std::vector<RunState> states = run_states(folder, out);
  const auto count = [&](std::string_view status) {
    return std::ranges::count(states, status, &RunState::status);
  };
  fmt::print("  {} runs: {} done, {} running, {} waiting, {} failed\n", states.size(),
             count("done"), count("running"), count("waiting"), count("failed"));
  print_causes(states);
  const H5Reader results = open_results(folder);
  if (const std::string span = describe_span(results);
      !span.empty() && results.integer("complete") == 1)
    fmt::print("  {}\n", span);
  const Texts queued = queued_jobs(folder / "slurm");
  for (const std::string& line : queued) fmt::print("  Slurm job {}\n", line);
  if (count("waiting") > 0 && queued.empty() && !has_live_job(out)) {
    fmt::print(
        "  nothing is working on the waiting runs; run or submit the job again to resume it\n");
  }
  if (fs::exists(folder / "slurm"))
    fmt::print("  scripts and logs: {}\n", (folder / "slurm").native());
}

class StatusCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("OUT", &out_, "An output folder");
  }

  int run(const World& /*world*/) override {
    const std::vector<fs::path> folders = job_folders(out_);
    for (const fs::path& folder : folders) print_job_status(folder, out_);
    if (folders.empty()) fmt::print("no job has results in {}\n", out_);
    return 0;
  }

 private:
  std::string out_;
};

}  // namespace

std::unique_ptr<Command> status_command() { return std::make_unique<StatusCommand>(); }

}  // namespace syntagma
