#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/task_runs.hpp"
#include "stages/vectors/counts/contexts.hpp"
#include "store/slices.hpp"
#include "vectors/packed_counts.hpp"

namespace syntagma {
namespace {

/// A block's cost is its codes, and this many for each row that it weighs and projects.
constexpr double kRowCost = 200;

/// There are about 32 blocks, unless they would be too short to be worth a file or too large to
/// hold.
double row_block_cost(double all) { return std::clamp(all / 32, 3e6, 3e7); }

}  // namespace

std::vector<WordId> load_row_words(const Artifact& contexts) {
  return contexts.result().read<WordId>("row_words");
}

std::vector<std::uint64_t> load_column_sums(const Artifact& contexts) {
  return contexts.result().read<std::uint64_t>("column_sums");
}

std::vector<std::size_t> row_slices(std::size_t rows) {
  constexpr std::size_t kGrowth = 64, kLongest = 1024;
  std::vector<std::size_t> starts{0};
  while (starts.back() < rows)
    starts.push_back(
        std::min(rows, starts.back() + std::min(kLongest, 1 + starts.back() / kGrowth)));
  return starts;
}

double expected_row_blocks(const Estimate& contexts) {
  const double cost = contexts.disk / 2 + kRowCost * contexts.size;
  return std::ceil(cost / row_block_cost(cost));
}

std::vector<Task> row_block_tasks(const Artifact& contexts) {
  const H5Reader result = contexts.result();
  const std::vector<std::size_t> rows = row_slices(result.shape("row_words")[0]);
  std::vector<double> costs = result.read<double>("slice_sizes");
  for (std::size_t s = 0; s < costs.size(); ++s)
    costs[s] += kRowCost * static_cast<double>(rows[s + 1] - rows[s]);
  return runs_of(costs, row_block_cost(std::accumulate(costs.begin(), costs.end(), 0.0)));
}

SparseCounts count_rows(const Artifact& contexts, const Task& block) {
  const H5Reader result = contexts.result();
  const std::vector<std::size_t> rows = row_slices(result.shape("row_words")[0]);
  const std::size_t first = block.args[0], end = block.args[1];
  std::vector<PackedCounts> stretches(static_cast<std::size_t>(result.integer("parts")));
  for (std::size_t p = 0; p < stretches.size(); ++p)
    stretches[p] = SlicedPart(contexts, {0, p}).read<std::uint16_t>("counts", first, end - first);
  return sum_packed_counts(stretches, rows[end] - rows[first], result.shape("column_sums")[0]);
}

}  // namespace syntagma
