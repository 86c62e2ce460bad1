#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "cli/printing.hpp"
#include "syntagma/cli/command.hpp"
#include "syntagma/core/units.hpp"
#include "syntagma/engine/memory_limit.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/engine/run_job.hpp"
#include "syntagma/experiments/experiments.hpp"
#include "syntagma/formats/limits.hpp"
#include "syntagma/slurm/slurm.hpp"

namespace syntagma {
namespace {

// A stage is compared with this many finished ones of its kind, which keeps a large sweep quick.
constexpr std::size_t kComparedArtifacts = 32;

using ManifestsByStage = std::map<std::string, std::vector<Manifest>, std::less<>>;

ManifestsByStage finished_artifacts(const std::filesystem::path& out) {
  ManifestsByStage found;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(out / "artifacts", absent)) {
    const Artifact artifact(entry.path());
    std::vector<Manifest>& manifests = found[artifact.stage()];
    if (manifests.size() == kComparedArtifacts) continue;
    Failure::of([&] {
      if (auto manifest = artifact.manifest()) manifests.push_back(std::move(*manifest));
    });
  }
  return found;
}

Texts differences(const Graph& graph, const StageNode& node, const Manifest& other) {
  Texts found;
  for (const auto& setting : node.settings) {
    if (std::ranges::find(other.settings, setting) != other.settings.end()) continue;
    const auto was =
        std::ranges::find(other.settings, setting.first, [](const auto& s) { return s.first; });
    found.push_back(fmt::format("{} is {}, was {}", setting.first, setting.second,
                                was == other.settings.end() ? "not used" : was->second));
  }
  for (const std::uint32_t parent : node.parents) {
    const StageNode& input = graph.nodes()[parent];
    if (std::ranges::count(other.parents, input.stage->artifact().name()) == 0) {
      found.push_back(fmt::format("its input {} changed", input.name));
    }
  }
  return found;
}

std::string cache_state(const Graph& graph, const StageNode& node, const StageReport& report,
                        const ManifestsByStage& finished) {
  if (report.state == StageReport::State::done) return "cached";
  if (report.state == StageReport::State::unneeded) return "not needed: its scores are cached";
  if (report.damaged) return "to rebuild: damaged";
  if (const std::size_t parts = node.stage->artifact().existing_parts().size()) {
    return fmt::format("to resume: {} parts are done", parts);
  }
  const auto others = finished.find(node.name);
  if (others == finished.end() || others->second.empty()) return "to run: never run in this folder";
  std::optional<Texts> fewest;
  for (const Manifest& other : others->second) {
    Texts found = differences(graph, node, other);
    if (!fewest || found.size() < fewest->size()) fewest = std::move(found);
  }
  if (fewest->empty()) {
    const bool all_of_0_1 = std::ranges::none_of(
        others->second, [](const Manifest& other) { return other.chain_seconds.has_value(); });
    return all_of_0_1 ? "to run: its data is new, or its algorithm changed after release 0.1"
                      : "to run: its data or its algorithm is new";
  }
  return "to run: " + fewest->front() +
         (fewest->size() > 1 ? fmt::format(" (and {} more)", fewest->size() - 1) : "");
}

/// Lists each stage, whether it is cached and if not why, and what it is expected to need. Then
/// throws InputError if the job would not fit the `nodes`.
void print_dry_run(const JobPlan& plan, std::span<const NodeAllowance> nodes) {
  const StageReports reports = survey(plan.graph, plan.keep_models);
  const ManifestsByStage finished = finished_artifacts(plan.graph.out());
  std::vector<Texts> rows{{"stage", "memory", "disk", "time", "state"}};
  Estimate total{.seconds = 0};
  std::size_t to_run = 0;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const StageNode& node = plan.graph.nodes()[i];
    const Estimate estimate = node.stage->estimate();
    rows.push_back({node.stage->artifact().name(), format_bytes(estimate.memory),
                    format_bytes(estimate.disk), format_duration(estimate.seconds),
                    cache_state(plan.graph, node, reports[i], finished)});
    if (reports[i].finished()) continue;
    ++to_run;
    total.memory = std::max(total.memory, estimate.memory);
    total.seconds += estimate.seconds;
    if (!plan.keep_models && node.stage->is_model()) continue;
    constexpr double kFolderManifestAndResult = 3, kBlockBytes = 4096;
    const double files = kFolderManifestAndResult + std::ceil(estimate.parts);
    total.parts += files;
    total.disk += estimate.disk + kBlockBytes * files;
  }
  print_aligned(rows);
  fmt::print(
      "{} runs, {} stages, {} to run: about {} a rank, {} of disk in {:.0f} files and folders, {} "
      "on one core\n",
      plan.runs.size(), reports.size(), to_run, format_bytes(total.memory),
      format_bytes(total.disk), total.parts, format_duration(total.seconds));
  check_memory(plan.graph, plan.job, reports, nodes);
}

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
