// Stages without a job, for commands such as `gram`.
#include <fmt/core.h>
#include <unistd.h>

#include "syntagma/core/files.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/engine/memory_limit.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

/// Named after the output, so that a command which was killed resumes. A stream has no folder of
/// its own, and is known by the command line.
fs::path work_folder(const fs::path& output) {
  if (is_stream(output)) {
    const fs::path folder =
        ::access(".", W_OK) == 0 ? fs::current_path() : fs::temp_directory_path();
    return folder /
           fmt::format(".syntagma-{}.work", to_hex(hash_bytes(read_file("/proc/self/cmdline"))));
  }
  const fs::path whole = fs::absolute(output);
  if (!fs::is_directory(whole.parent_path()))
    throw InputError({output}, "its folder does not exist", "make the folder first");
  return whole.parent_path() / ("." + whole.filename().native() + ".work");
}

/// After bad input the folder is kept only if an earlier command left it, or the last stage began.
bool has_work_to_resume(const Graph& graph, const Failure& failure, bool existed) {
  if (existed || (failure.status != 2 && fs::exists(graph.out() / "artifacts"))) return true;
  return !graph.nodes().empty() && !graph.nodes().back().stage->artifact().own_files().empty();
}

}  // namespace

void run_stages(const World& world, const fs::path& output, const Settings& settings,
                const std::function<void(Planner&)>& plan, const std::function<void()>& use) {
  Texts folder;
  bool existed = false;
  world.on_root([&] {
    folder = {work_folder(output)};
    existed = fs::exists(folder[0]);
  });
  world.broadcast(folder);
  Graph graph(folder[0]);
  const Job job{.settings = settings};
  const auto conclude = [&](const StageReports& reports) {
    for (const StageReport& report : reports) {
      report.failure.raise();
      if (!report.finished()) throw std::runtime_error("stopped on request");
    }
    use();
  };
  const Failure failure = Failure::of([&] {
    // From before the planning, which may copy a pipe there: another command may share the folder.
    std::optional<StatusFiles> status;
    world.on_root([&] { status.emplace(graph); });
    build_graph(world, graph, [&] {
      Planner planner(graph, job, settings);
      plan(planner);
    });
    const std::vector<NodeAllowance> nodes = node_allowances(world);
    const auto admit = [&](const StageReports& reports) {
      check_memory(graph, job, reports, nodes);
    };
    execute(world, graph, {.admit = admit, .conclude = conclude, .quiet_failures = true});
  });
  if (world.is_root()) {
    if (failure && has_work_to_resume(graph, failure, existed)) {
      fmt::print(stderr, "syntagma: finished work is kept in {}; the same command resumes\n",
                 folder[0]);
    } else {
      Failure::of([&] {
        const CollectorLock unless_in_use(graph.out());
        fs::remove_all(graph.out());
      });
    }
  }
  failure.raise();
}

}  // namespace syntagma
