#include "syntagma/engine/span.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace syntagma {

Numbers span_by_stage(const Graph& graph, const StageReports& reports) {
  const auto own_seconds = [&](std::size_t i) {
    return reports[i].finished() ? reports[i].chain_seconds : 0;
  };
  Numbers ends(reports.size()), shares(reports.size());
  const auto last_of = [&](const std::vector<std::uint32_t>& stages) {
    return std::ranges::max(stages, {}, [&](std::uint32_t stage) { return ends[stage]; });
  };
  for (std::size_t i = 0; i < reports.size(); ++i) {
    const auto& parents = graph.nodes()[i].parents;
    ends[i] = (parents.empty() ? 0 : ends[last_of(parents)]) + own_seconds(i);
  }
  std::vector<std::uint32_t> before(reports.size());
  std::iota(before.begin(), before.end(), 0);
  while (!before.empty()) {
    const std::uint32_t last = last_of(before);
    shares[last] = own_seconds(last);
    before = graph.nodes()[last].parents;
  }
  return shares;
}

std::string describe_span(const H5Reader& results) {
  if (!results.has_attribute("span_seconds")) return "";
  const double work = results.number("work_seconds"), span = results.number("span_seconds");
  const ResultTable stages = results.read_table("stages");
  if (stages.rows() == 0 || span <= 0) return "";
  std::map<std::string, double> shares;
  double rank_zero = span;
  for (std::size_t i = 0; i < stages.rows(); ++i) {
    shares["the " + stages.texts("stage")[i] + " stage"] += stages.numbers("span_seconds")[i];
    rank_zero -= stages.numbers("span_seconds")[i];
  }
  shares["rank 0's planning and gathering"] = rank_zero;
  const auto& limit =
      *std::ranges::max_element(shares, {}, [](const auto& share) { return share.second; });
  return fmt::format(
      "up to {:.0f} ranks would help: {:.1f} s of work has a span of {:.1f} s, and {} limits that "
      "most, with {:.0f}% of the span",
      std::ceil(work / span), work, span, limit.first, 100 * limit.second / span);
}

}  // namespace syntagma
