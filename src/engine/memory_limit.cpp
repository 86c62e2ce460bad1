#include "syntagma/engine/memory_limit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "core/memory.hpp"
#include "syntagma/core/units.hpp"

namespace syntagma {

const Key<std::string> kMemoryLimit{"limits.memory", "",
                                    "Memory of one rank, as in `\"4G\"`. By default the ranks of a "
                                    "node share what it allows them."};

namespace {

/// The unfinished stages by name, the largest first. In a sweep, those of one name run side by
/// side.
std::map<std::string_view, std::vector<Estimate>> pending_estimates(const Graph& graph,
                                                                    const StageReports& reports) {
  std::map<std::string_view, std::vector<Estimate>> pending;
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const StageNode& node = graph.nodes()[i];
    if (!reports[i].finished()) pending[node.name].push_back(node.stage->estimate());
  }
  for (auto& [name, estimates] : pending)
    std::ranges::sort(estimates, std::greater(), &Estimate::memory);
  return pending;
}

struct NodeLoad {
  double bytes = 0, ranks = 0;
};

/// With the largest tasks on as many of a node's ranks as they can keep busy.
NodeLoad heaviest_load(std::span<const Estimate> estimates, std::size_t ranks) {
  NodeLoad load;
  for (const Estimate& estimate : estimates) {
    const double busy =
        std::min(std::max(1.0, std::ceil(estimate.tasks)), static_cast<double>(ranks) - load.ranks);
    load = {load.bytes + busy * estimate.memory, load.ranks + busy};
  }
  return load;
}

}  // namespace

std::optional<double> size_setting(const Settings& settings, const Key<std::string>& key) {
  const Setting* setting = settings.find(key);
  if (setting == nullptr) return std::nullopt;
  if (const auto bytes = parse_bytes(settings.get(key))) return bytes;
  throw InputError(setting->where, fmt::format("{} is not a size", key.name),
                   "write it as in \"512M\" or \"4G\"");
}

std::vector<NodeAllowance> node_allowances(const World& world) {
  const double shared = node_memory();
  std::map<std::string, NodeAllowance> by_host;
  for (const std::string& text : world.gather(
           fmt::format("{} {} {}", shared, std::min(shared, process_memory()), host_name()))) {
    NodeAllowance own;
    std::string host;
    std::istringstream(text) >> own.shared >> own.per_rank >> host;
    NodeAllowance& node = by_host.try_emplace(host, NodeAllowance{0, HUGE_VAL, 0}).first->second;
    node = {std::max(node.shared, own.shared), std::min(node.per_rank, own.per_rank),
            node.ranks + 1};
  }
  std::vector<NodeAllowance> nodes;
  for (const auto& [host, node] : by_host) nodes.push_back(node);
  return nodes;
}

void check_memory(const Graph& graph, const Job& job, const StageReports& reports,
                  std::span<const NodeAllowance> nodes) {
  const std::optional<double> stated = size_setting(job.settings, kMemoryLimit);
  const NodeAllowance as_stated{.per_rank = stated.value_or(0)};
  if (stated) nodes = {&as_stated, 1};
  const bool is_command = job.file.empty();
  const std::string_view limit_name = is_command ? "--memory" : kMemoryLimit.name;
  const std::string more_memory =
      stated ? fmt::format("raise {}", limit_name)
             : fmt::format("{}, or set {} to try anyway",
                           is_command ? "give it more memory" : "raise slurm.memory", limit_name);

  for (const auto& [name, estimates] : pending_estimates(graph, reports)) {
    const Estimate& largest = estimates.front();
    const std::string remedy =
        (largest.knob.empty() ? "" : "lower " + largest.knob + ", or ") + more_memory;
    for (const NodeAllowance& node : nodes) {
      if (const double limit = std::min(node.per_rank, node.shared); largest.memory > limit) {
        throw InputError({job.file},
                         fmt::format("the {} stage needs about {} on one rank, and the limit is {}",
                                     name, format_bytes(largest.memory), format_bytes(limit)),
                         remedy);
      }
      const NodeLoad load = heaviest_load(estimates, node.ranks);
      if (load.bytes <= node.shared) continue;
      throw InputError(
          {job.file},
          fmt::format("the {} stage needs about {} on each of {} ranks, and the limit is {}, their "
                      "share of the node's {}",
                      name, format_bytes(load.bytes / load.ranks), load.ranks,
                      format_bytes(node.shared / load.ranks), format_bytes(node.shared)),
          fmt::format("run at most {} on a node, or {}", std::floor(node.shared / largest.memory),
                      remedy));
    }
  }
}

}  // namespace syntagma
