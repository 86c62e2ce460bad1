#include "syntagma/engine/run_job.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/shared_folder.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/engine/gather.hpp"
#include "syntagma/engine/memory_limit.hpp"
#include "syntagma/engine/output_folder.hpp"

namespace syntagma {
namespace {

RunOutcome outcome_of(const StageReports& reports) {
  RunOutcome outcome;
  for (const StageReport& report : reports) {
    if (report.finished()) continue;
    if (!report.failure) outcome.stopped = true;
    outcome.status = report.failure.status == 2 && outcome.status != 1 ? 2 : 1;
  }
  return outcome;
}

RunOutcome from_root(const World& world, const RunOutcome& outcome) {
  Texts shared{std::to_string(outcome.status), outcome.stopped ? "stopped" : ""};
  world.broadcast(shared);
  return {std::stoi(shared[0]), !shared[1].empty()};
}

Launch launch_of(const World& world) {
  const Texts hosts = world.gather(host_name());
  Texts joined{fmt::to_string(fmt::join(std::set(hosts.begin(), hosts.end()), ","))};
  world.broadcast(joined);
  return {world.size(), joined[0]};
}

StageReports gather_as_found(const JobPlan& plan, const Launch& launch,
                             const TableDeriver& derive) {
  StageReports reports = survey(plan.graph, plan.keep_models);
  read_status_files(plan.graph, reports);
  gather_results(plan, reports, launch, derive);
  return reports;
}

}  // namespace

RunOutcome run_job(const World& world, const JobPlan& plan,
                   const std::optional<std::vector<std::uint32_t>>& targets,
                   const TableDeriver& derive) {
  const Launch launch = launch_of(world);
  RunOutcome outcome;
  ExecuteOptions options{.keep_models = plan.keep_models, .targets = targets};
  const std::vector<NodeAllowance> nodes = node_allowances(world);
  options.admit = [&](const StageReports& reports) {
    check_memory(plan.graph, plan.job, reports, nodes);
  };
  // A job's results list its artifacts, and so keep them from `gc` and from other jobs' sweeps.
  options.begin = [&] {
    if (targets && !exists_now(plan.folder / "results.h5"))
      write_job_results(plan, StageReports(plan.graph.nodes().size()), launch, derive);
  };
  options.kept_elsewhere = [&](const Artifact& model) {
    return std::ranges::any_of(result_files(plan.graph.out()), [&](const auto& file) {
      return file.parent_path() != plan.folder && file != plan.graph.out() / "results.h5" &&
             listed_artifacts(file).contains(model.name());
    });
  };
  if (!targets) options.snapshot = [&] { gather_as_found(plan, launch, derive); };
  options.conclude = [&](const StageReports& reports) {
    outcome = outcome_of(reports);
    if (!targets) gather_results(plan, reports, launch, derive);
  };
  execute(world, plan.graph, options);
  return from_root(world, outcome);
}

RunOutcome gather_job(const World& world, const JobPlan& plan, const TableDeriver& derive) {
  const Launch launch = launch_of(world);
  RunOutcome outcome;
  world.on_root([&] {
    const StatusFiles status(plan.graph);
    prepare_output(plan.graph);
    outcome = outcome_of(gather_as_found(plan, launch, derive));
  });
  return from_root(world, outcome);
}

}  // namespace syntagma
