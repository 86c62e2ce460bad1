// Slices of a tree source.
#include <algorithm>
#include <map>

#include "syntagma/stages/kernels/trees.hpp"

namespace syntagma {
namespace {

/// Part p of a source has its trees from starts[p] to starts[p + 1].
std::shared_ptr<const std::vector<std::size_t>> tree_part_starts(const Artifact& source) {
  return cached_on_rank(source, "tree-starts", [&] {
    std::vector<std::size_t> starts{0};
    for (std::size_t p = 0, parts = source.parts(); p < parts; ++p) {
      starts.push_back(starts.back() + stored_tree_count(source.part(p), "trees"));
    }
    return starts;
  });
}

}  // namespace

std::size_t TreeSlice::size() const {
  const std::size_t all = tree_part_starts(source->artifact())->back();
  return all > first ? (all - first + step - 1) / step : 0;
}

std::vector<Tree> TreeSlice::load(std::size_t begin, std::size_t count) const {
  if (begin + count > size()) throw std::logic_error("trees past the end of their set");
  const auto starts = tree_part_starts(source->artifact());
  std::vector<Tree> trees;
  for (std::size_t at = first + begin * step; trees.size() < count;) {
    const auto part =
        static_cast<std::size_t>(std::ranges::upper_bound(*starts, at) - starts->begin()) - 1;
    const std::size_t chunk = (at - (*starts)[part]) / kChunkTrees;
    const std::size_t offset = (*starts)[part] + chunk * kChunkTrees;
    auto stored = read_tree_chunk(source->artifact().part(part), "trees", chunk);
    for (; at - offset < stored.size() && trees.size() < count; at += step) {
      trees.push_back(std::move(stored[at - offset]));
    }
  }
  return trees;
}

std::vector<Tree> TreeSlice::select(std::span<const std::size_t> numbers) const {
  std::map<std::size_t, std::vector<std::size_t>> blocks;  // places in `numbers`
  for (std::size_t i = 0; i < numbers.size(); ++i)
    blocks[numbers[i] / kChunkTrees * kChunkTrees].push_back(i);
  std::vector<Tree> trees(numbers.size());
  for (const auto& [begin, places] : blocks) {
    const auto block = load(begin, std::min(kChunkTrees, size() - begin));
    for (const std::size_t i : places) trees[i] = block.at(numbers[i] - begin);
  }
  return trees;
}

}  // namespace syntagma
