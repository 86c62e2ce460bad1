#include "syntagma/engine/execute.hpp"

#include <fmt/core.h>

#include "engine/scheduler.hpp"
#include "engine/steps.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/engine/memory_limit.hpp"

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

void remove_damaged(const Artifact& artifact) {
  warn({artifact.folder()}, "is damaged, and will be rebuilt");
  artifact.remove();
}

// Rank 0's state from one pass to the next.
struct Passes {
  StageReports reports;
  std::set<std::string> said, missed;

  void begin(const Graph& graph, const ExecuteOptions& options) {
    StageReports now = survey(graph, options.keep_models);
    if (options.targets) leave_out_others(graph, *options.targets, now);
    for (std::size_t i = 0; i < now.size(); ++i) {
      if (now[i].damaged) remove_damaged(graph.nodes()[i].stage->artifact());
      if (!reports.empty() && now[i].finished() && reports[i].finished()) now[i] = reports[i];
    }
    reports = std::move(now);
  }

  // A file that is missing for the first time may be scratch that another job cleared away; the
  // next pass goes on from where that job is.
  void repair(const std::filesystem::path& file) {
    if (std::filesystem::exists(file) || !missed.insert(file).second)
      remove_damaged(Artifact(file.parent_path()));
  }
};

}  // namespace

void build_graph(const World& world, Graph& graph, const std::function<void()>& build) {
  std::vector<std::string> shared;
  world.on_root([&] {
    const std::filesystem::path known = graph.out() / "sources.tsv";
    if (std::filesystem::exists(known)) graph.sources().learn(read_file(known));
    build();
    shared = {graph.sources().known(), digest_of(graph)};
  });
  world.broadcast(shared);
  world.together([&] {
    if (world.is_root()) return;
    const WarningScope said_by_root([](const std::string&) {});
    graph.sources().learn(shared[0]);
    build();
    if (digest_of(graph) != shared[1]) {
      throw InputError(fmt::format("rank {} on {} does not see the same job as rank 0",
                                   world.rank(), host_name()),
                       "every rank needs the same program, files and variables");
    }
  });
}

void prepare_output(const Graph& graph) {
  std::error_code error;
  std::filesystem::create_directories(graph.out() / "artifacts", error);
  if (error && error != std::errc::no_space_on_device) {
    throw InputError({graph.out()}, "cannot be made: " + error.message(),
                     "choose another output folder");
  }
  if (graph.sources().changed()) write_file(graph.out() / "sources.tsv", graph.sources().known());
}

void execute(const World& world, const Graph& graph, const ExecuteOptions& options) {
  Passes passes;
  for (int pass = 1;; ++pass) {
    std::optional<Scheduler> scheduler;
    world.on_root([&] {
      passes.begin(graph, options);
      if (options.admit) options.admit(passes.reports);
      prepare_output(graph);
      scheduler.emplace(graph, options, world.size(), passes.reports, passes.said);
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

void run_stages(const World& world, const std::filesystem::path& output, const Settings& settings,
                const std::function<void(Planner&)>& plan, const std::function<void()>& use) {
  // Named after the output, so that a command which was killed resumes.
  const std::filesystem::path whole = std::filesystem::absolute(output);
  if (!std::filesystem::is_directory(whole.parent_path())) {
    throw InputError({output}, "its folder does not exist", "make the folder first");
  }
  Graph graph(whole.parent_path() / ("." + whole.filename().native() + ".work"));
  const Job job{.settings = settings};
  build_graph(world, graph, [&] {
    Planner planner(graph, job, settings);
    plan(planner);
  });
  const std::vector<NodeAllowance> nodes = node_allowances(world);
  world.on_root([&] { check_memory(graph, job, survey(graph, true), nodes); });
  const auto conclude = [&](const StageReports& reports) {
    for (const StageReport& report : reports) {
      report.failure.raise();
      if (!report.finished())
        throw std::runtime_error("stopped on request; the same command resumes");
    }
    use();
  };
  const Failure failure =
      Failure::of([&] { execute(world, graph, {.conclude = conclude, .quiet_failures = true}); });
  if (world.is_root() && !stop_requested()) {
    std::error_code ignored;
    std::filesystem::remove_all(graph.out(), ignored);
  }
  failure.raise();
}

}  // namespace syntagma
