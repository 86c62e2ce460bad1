#include "engine/steps.hpp"

#include <algorithm>
#include <chrono>

namespace syntagma {
namespace {

// A restart plans the latest round that has a part again, which reads the round before it. So a
// round's parts may go only when the third round after it is planned.
constexpr std::size_t kRoundsKept = 3;

bool is_whole(const std::filesystem::path& part) {
  try {
    verify_seal(part);
    return true;
  } catch (const DamagedFile&) {
    std::filesystem::remove(part);
    return false;
  }
}

std::vector<WorkItem> unfinished_tasks(const Stage& stage, const WorkItem& order) {
  const Artifact& artifact = stage.artifact();
  const std::vector<PartId> existing = artifact.existing_parts();
  const std::size_t rounds = stage.rounds();
  const std::size_t latest = existing.empty() ? 0 : existing.back().round;
  for (std::size_t round = std::max<std::size_t>(order.round, latest); round < rounds; ++round) {
    for (const PartId id : existing) {
      if (id.round + kRoundsKept <= round && stage.lifetime(id.round) == Lifetime::next_round) {
        std::filesystem::remove(artifact.path_of(id));
      }
    }
    std::vector<Task> tasks = stage.plan(round);
    std::vector<WorkItem> orders;
    for (std::size_t index = 0; index < tasks.size(); ++index) {
      const PartId id{round, index};
      if (std::ranges::binary_search(existing, id) && is_whole(artifact.path_of(id))) continue;
      Task& task = tasks[index];
      task.args.insert(task.args.end(), {tasks.size(), rounds});
      orders.push_back({order.stage, kTask, static_cast<std::uint32_t>(round),
                        static_cast<std::uint32_t>(index), task.cost, std::move(task.args)});
    }
    if (!orders.empty()) return orders;
  }
  return {};
}

void advance_stage(const Graph& graph, Outcome& outcome) {
  const auto began = std::chrono::steady_clock::now();
  const WorkItem& order = outcome.order;
  const StageNode& node = graph.nodes()[order.stage];
  const Stage& stage = *node.stage;
  std::filesystem::create_directories(stage.artifact().folder());
  outcome.orders = unfinished_tasks(stage, order);
  if (!outcome.orders.empty()) return;

  stage.artifact().write_result([&](H5Writer& result) { stage.finish(result); });
  Manifest manifest{std::string(node.name), node.settings};
  for (const std::uint32_t parent : node.parents) {
    manifest.parents.push_back(graph.nodes()[parent].stage->artifact().name());
  }
  manifest.warnings = order.notes;
  manifest.warnings.insert(manifest.warnings.end(), outcome.warnings.begin(),
                           outcome.warnings.end());
  manifest.seconds =
      static_cast<double>(order.args.at(0)) / 1e6 +
      std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  manifest.imbalance = static_cast<double>(order.args.at(1)) / 1e6;
  manifest.peak_bytes = std::max(order.args.at(2), resident_bytes());
  stage.artifact().complete(std::move(manifest), [&](std::size_t round) {
    return stage.lifetime(round) == Lifetime::artifact;
  });
}

void run_task(const Stage& stage, const WorkItem& order) {
  const Task task{order.cost, {order.args.begin(), order.args.end() - 2}, order.round, order.index};
  const PartId id{task.round, task.index};
  if (std::filesystem::exists(stage.artifact().path_of(id))) return;  // by another job
  stage.artifact().write_part(id, order.args.end()[-2],
                              [&](H5Writer& part) { stage.run(task, part); });
}

void work_on_stage(const Graph& graph, Outcome& outcome) {
  const Stage& stage = *graph.nodes()[outcome.order.stage].stage;
  // Another job in the same folder may finish the stage at any moment, and clear away its scratch.
  if (stage.artifact().manifest()) return;
  age_rank_cache(&stage);
  try {
    if (outcome.order.step == kAdvance) {
      advance_stage(graph, outcome);
    } else {
      run_task(stage, outcome.order);
    }
  } catch (const std::exception&) {
    if (!stage.artifact().manifest()) throw;
    outcome.orders.clear();
  }
}

}  // namespace

void carry_out(const Graph& graph, const ExecuteOptions& options, Outcome& outcome) {
  const WarningScope warnings([&](const std::string& text) {
    if (std::ranges::find(outcome.warnings, text) == outcome.warnings.end())
      outcome.warnings.push_back(text);
  });
  try {
    if (outcome.order.step == kSnapshot) {
      options.snapshot();
    } else if (outcome.order.step == kDiscard) {
      graph.nodes()[outcome.order.stage].stage->artifact().remove();
    } else {
      work_on_stage(graph, outcome);
    }
  } catch (const DamagedFile& error) {
    outcome.damaged = error.path();
    throw;
  }
}

}  // namespace syntagma
