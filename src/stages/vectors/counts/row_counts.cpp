#include <algorithm>

#include "stages/vectors/counts/contexts.hpp"

namespace syntagma {
namespace {

/// Each block of rows reads all the indexed contexts, so beyond about this many, more blocks would
/// spend their time on that. Blocks grow with the corpus instead, within bounds: on the pairs that
/// they count, for time, and on their cells that are not zero and their rows, for memory.
constexpr double kRowBlocks = 24;
constexpr double kLeastBlockPairs = 4e7, kMostBlockPairs = 1e10;
constexpr double kLeastBlockCells = 6e6, kMostBlockCells = 3e7;
constexpr std::size_t kBlockRows = 1 << 15;

/// Indexes are counted in batches of about so many numbers, so no task holds a large corpus.
constexpr std::size_t kIndexBatchNumbers = 1 << 25;

ContextIndex read_index_rows(const H5Reader& part, std::size_t first, std::size_t end) {
  ContextIndex index{.starts = part.read<std::uint32_t>("starts", first, end - first + 1)};
  const std::size_t before = index.starts.front(), size = index.starts.back() - before;
  for (std::uint32_t& start : index.starts) start -= static_cast<std::uint32_t>(before);
  if (size == 0) return index;
  index.ranges = part.read<std::uint32_t>("ranges", 2 * before, 2 * size);
  index.contexts = part.read<std::uint32_t>("contexts");
  return index;
}

}  // namespace

std::vector<WordId> load_row_words(const Artifact& contexts) {
  return contexts.result().read<WordId>("row_words");
}

std::vector<std::uint64_t> load_column_sums(const Artifact& contexts) {
  return contexts.result().read<std::uint64_t>("column_sums");
}

std::vector<Task> row_block_tasks(const Artifact& contexts) {
  const H5Reader result = contexts.result();
  const std::vector<double> sums = result.read<double>("row_sums");
  const auto columns = static_cast<double>(result.shape("column_sums")[0]);
  double all_pairs = 0, all_cells = 0;
  for (const double sum : sums) {
    all_pairs += sum;
    all_cells += std::min(sum, columns);
  }
  const double most_pairs = std::clamp(all_pairs / kRowBlocks, kLeastBlockPairs, kMostBlockPairs);
  const double most_cells = std::clamp(all_cells / kRowBlocks, kLeastBlockCells, kMostBlockCells);
  std::vector<Task> tasks;
  double pairs = 0, cells = 0;
  for (std::size_t row = 0; row < sums.size(); ++row) {
    if (tasks.empty() || pairs >= most_pairs || cells >= most_cells ||
        row - tasks.back().args[0] >= kBlockRows) {
      tasks.push_back({0, {row, row}});
      pairs = cells = 0;
    }
    pairs += sums[row];
    cells += std::min(sums[row], columns);
    tasks.back().cost = 1 + pairs + 4 * cells;
    ++tasks.back().args[1];
  }
  return tasks;
}

SparseCounts count_rows(const Artifact& contexts, std::size_t first, std::size_t end) {
  const H5Reader result = contexts.result();
  const auto own_column = result.read<std::uint32_t>("own_column", first, end - first);
  const std::size_t columns = result.shape("column_sums")[0];
  SparseCounts counts;
  for (std::size_t p = 0, parts = contexts.parts(); p < parts;) {
    std::vector<ContextIndex> batch;
    for (std::size_t numbers = 0; p < parts && numbers < kIndexBatchNumbers; ++p) {
      const ContextIndex& index = batch.emplace_back(read_index_rows(contexts.part(p), first, end));
      numbers += index.contexts.size() + index.ranges.size() + index.starts.size();
    }
    counts = add_counts(counts, batch, own_column, columns);
  }
  return counts;
}

}  // namespace syntagma
