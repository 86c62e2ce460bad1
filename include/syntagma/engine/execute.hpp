// Builds and runs a graph of stages over all ranks.
#pragma once

#include "syntagma/cluster/task_farm.hpp"
#include "syntagma/engine/planner.hpp"
#include "syntagma/engine/survey.hpp"

namespace syntagma {

/// Collective: calls `build` on rank 0, which hashes the sources, and then on the other ranks.
/// Throws on every rank if it throws on one, or if two ranks arrive at different stages.
void build_graph(const World& world, Graph& graph, const std::function<void()>& build);

/// Makes the output folder, and records the sources' hashes there for later launches.
void prepare_output(const Graph& graph);

struct ExecuteOptions {
  bool keep_models = true;
  /// The stages to make, with their ancestors; all if there is no list.
  std::optional<std::vector<std::uint32_t>> targets;
  /// Run on rank 0 before any work, which it may refuse by throwing.
  std::function<void(const StageReports&)> admit;
  /// Run as a task on some rank, at the start and then now and again: for partial results.
  std::function<void()> snapshot;
  /// Run on rank 0 at the end. If it meets a damaged artifact, that is rebuilt and it runs again.
  std::function<void(const StageReports&)> conclude;
  /// Whether to keep quiet about failures, for a caller that reports them.
  bool quiet_failures = false;
  /// Whether another job wants a model that this one does not keep. Run on any rank.
  std::function<bool(const Artifact&)> kept_elsewhere;
  /// Run on rank 0 once the output folder is ready, before any work.
  std::function<void()> begin;
};

/// Collective: makes every stage that is not cached, and rebuilds damaged ones. A failure stops
/// only what depends on it. Progress, warnings and each distinct error go to standard error.
void execute(const World& world, const Graph& graph, const ExecuteOptions& options);

/// Asks execute() to finish the running tasks and return. Safe in a signal handler.
void request_stop();

/// Collective, for commands that need stages but no job. Runs those that `plan` asks for in a
/// hidden folder beside `output`, then calls `use` on rank 0 to read them, and removes the folder.
/// Throws the first failure on every rank; the folder then stays if there is work to resume.
void run_stages(const World& world, const std::filesystem::path& output, const Settings& settings,
                const std::function<void(Planner&)>& plan, const std::function<void()>& use);

}  // namespace syntagma
