#include "syntagma/engine/execute.hpp"

#include <fmt/core.h>

#include "core/shared_folder.hpp"
#include "engine/scheduler.hpp"
#include "engine/steps.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/engine/output_folder.hpp"

namespace syntagma {
namespace {

// Rebuilding one artifact may bring another's damage to light.
constexpr int kMaxPasses = 8;

std::string digest_of(const Graph& graph) {
  std::uint64_t digest = 0;
  for (const StageNode& node : graph.nodes()) digest = combine(digest, node.stage->digest());
  return to_hex(digest);
}

void leave_out_others(const Graph& graph, const std::vector<std::uint32_t>& targets,
                      StageReports& reports) {
  std::vector<bool> wanted(reports.size());
  for (const std::uint32_t target : targets) wanted[target] = true;
  for (std::size_t i = reports.size(); i-- > 0;) {
    if (!wanted[i]) {
      reports[i] = {.state = StageReport::State::unneeded};
      continue;
    }
    for (const std::uint32_t parent : graph.nodes()[i].parents) wanted[parent] = true;
  }
}

bool remove_damage(const Artifact& artifact) {
  const bool found = artifact.remove_damage();
  if (found) warn({artifact.folder()}, "is damaged, and will be rebuilt");
  return found;
}

// Rank 0's state from one pass to the next.
struct Passes {
  StageReports reports;
  std::set<std::string> printed, found_missing;

  void begin(const Graph& graph, const ExecuteOptions& options) {
    StageReports now = survey(graph, options.keep_models);
    if (options.targets) leave_out_others(graph, *options.targets, now);
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (now[i].damaged) remove_damage(graph.nodes()[i].stage->artifact());
      if (!reports.empty() && now[i].finished() && reports[i].finished()) now[i] = reports[i];
    }
    reports = std::move(now);
  }

  // A file that is missing for the first time may be scratch that another job cleared away; the
  // next pass goes on from where that job is. If it is missed again, the stage starts afresh. What
  // a rank says of a file that is there and whole is never reason to remove anything.
  void repair(const std::filesystem::path& file) {
    const Artifact artifact(file.parent_path());
    if (remove_damage(artifact) || exists_now(file) || found_missing.insert(file).second) return;
    warn({artifact.folder()}, "is damaged, and will be rebuilt");
    artifact.remove();
  }
};

}  // namespace

void build_graph(const World& world, Graph& graph, const std::function<void()>& build) {
  // Planning reads some files, such as benchmarks, after it has hashed them.
  const auto build_checked = [&] {
    const Failure failure = Failure::of(build);
    graph.sources().confirm_untouched();
    Failure{failure.status, graph.sources().naming_pipes(failure.message)}.raise();
  };
  std::vector<std::string> shared;
  world.on_root([&] {
    const auto began = std::chrono::steady_clock::now();
    retry_if_stale([&] { check_output_folder(graph.out()); });
    const std::filesystem::path known = graph.out() / "sources.tsv";
    if (exists_now(known)) graph.sources().learn(read_file(known));
    build_checked();
    graph.planning_seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    shared = {graph.sources().known(), digest_of(graph)};
    for (std::string& name : graph.sources().pipes()) shared.push_back(std::move(name));
  });
  world.broadcast(shared);
  world.together([&] {
    if (world.is_root()) return;
    const WarningScope root_has_warned([](const std::string&) {});
    graph.sources().learn(shared[0]);
    graph.sources().learn_pipes(std::span(shared).subspan(2));
    build_checked();
    if (digest_of(graph) != shared[1]) {
      throw InputError(fmt::format("rank {} on {} does not see the same job as rank 0",
                                   world.rank(), host_name()),
                       "every rank needs the same program, files and variables");
    }
  });
}

void execute(const World& world, const Graph& graph, const ExecuteOptions& options) {
  Passes passes;
  // Announced before the survey, so that `gc` removes nothing that the survey counts on.
  std::optional<StatusFiles> status;
  world.on_root([&] {
    if (exists_now(graph.out() / "artifacts")) status.emplace(graph);
  });
  for (int pass = 1;; ++pass) {
    std::optional<Scheduler> scheduler;
    world.on_root([&] {
      passes.begin(graph, options);
      if (options.admit) options.admit(passes.reports);
      if (!status) status.emplace(graph);
      prepare_output(graph);
      if (options.begin && pass == 1) options.begin();
      scheduler.emplace(graph, options, world.size(), passes.reports, *status, passes.printed);
    });
    run_farm(world, scheduler ? &*scheduler : nullptr,
             [&](Outcome& outcome) { carry_out(graph, options, outcome); });

    std::vector<std::string> damaged;
    world.on_root([&] {
      damaged.assign(scheduler->damaged().begin(), scheduler->damaged().end());
      scheduler.reset();
      try {
        if (damaged.empty() && options.conclude) options.conclude(passes.reports);
      } catch (const DamagedFile& error) {
        damaged.push_back(error.path());
      }
      if (!damaged.empty() && pass == kMaxPasses) throw DamagedFile(damaged.front());
      for (const std::string& file : damaged) passes.repair(file);
    });
    world.broadcast(damaged);
    if (damaged.empty()) return;
  }
}

}  // namespace syntagma
