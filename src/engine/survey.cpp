#include "syntagma/engine/survey.hpp"

#include <algorithm>

#include "core/shared_folder.hpp"

namespace syntagma {

StageReports survey(const Graph& graph, bool keep_models) {
  const std::vector<StageNode>& nodes = graph.nodes();
  StageReports reports(nodes.size());
  std::vector<bool> has_child(nodes.size()), awaited(nodes.size());
  // One listing, where a lookup of each absent artifact would be remembered as "no such file".
  const Texts present = names_in(graph.out() / "artifacts");
  for (std::size_t i = nodes.size(); i-- > 0;) {
    StageReport& report = reports[i];
    const Stage& stage = *nodes[i].stage;
    try {
      const bool listed = std::ranges::binary_search(present, stage.artifact().name());
      if (auto manifest = listed ? stage.artifact().manifest() : std::nullopt) {
        stage.artifact().verify(*manifest);
        report = {.state = StageReport::State::done,
                  .cached = true,
                  .warnings = std::move(manifest->warnings),
                  .seconds = manifest->seconds,
                  .imbalance = manifest->imbalance,
                  .peak_bytes = manifest->peak_bytes,
                  .chain_seconds = manifest->chain_seconds.value_or(manifest->seconds),
                  .bytes_read = manifest->bytes_read};
      }
    } catch (const DamagedFile&) {
      report.damaged = true;
    }
    if (!report.finished() && !keep_models && stage.is_model() && has_child[i] && !awaited[i]) {
      report.state = StageReport::State::unneeded;
      report.cached = true;
    }
    for (const std::uint32_t parent : nodes[i].parents) {
      has_child[parent] = true;
      if (!report.finished()) awaited[parent] = true;
    }
  }
  return reports;
}

}  // namespace syntagma
