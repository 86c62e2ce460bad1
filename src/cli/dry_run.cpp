#include "cli/dry_run.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "cli/printing.hpp"
#include "syntagma/core/units.hpp"
#include "syntagma/engine/memory_limit.hpp"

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
  if (fewest->empty()) return "to run: its data or its algorithm is new";
  return "to run: " + fewest->front() +
         (fewest->size() > 1 ? fmt::format(" (and {} more)", fewest->size() - 1) : "");
}

}  // namespace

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

}  // namespace syntagma
