// Trees in HDF5.
#include <fmt/core.h>

#include <algorithm>

#include "syntagma/stages/kernels/trees.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kChunkTrees = 1024;

std::size_t stored_tree_count(const H5Reader& file, const std::string& name) {
  return file.read<std::uint64_t>(name + "/count").at(0);
}

std::vector<Tree> read_tree_chunk(const H5Reader& file, const std::string& name,
                                  std::size_t chunk) {
  const std::string group = fmt::format("{}/{}", name, chunk);
  return unpack_trees(
      {file.read_strings(group + "/strings"), file.read<std::uint32_t>(group + "/codes")});
}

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

void TreeWriter::add(Tree tree) {
  chunk_.push_back(std::move(tree));
  if (chunk_.size() == kChunkTrees) write_chunk();
}

void TreeWriter::finish() {
  if (!chunk_.empty()) write_chunk();
  file_.write(name_ + "/count", std::vector<std::uint64_t>{written_});
}

void TreeWriter::write_chunk() {
  const PackedTrees packed = pack_trees(chunk_);
  const std::string group = fmt::format("{}/{}", name_, written_ / kChunkTrees);
  file_.write_strings(group + "/strings", packed.strings);
  file_.write(group + "/codes", packed.codes);
  written_ += chunk_.size();
  chunk_.clear();
}

void write_trees(H5Writer& file, Trees trees, const std::string& name) {
  TreeWriter writer(file, name);
  for (const Tree& tree : trees) writer.add(tree);
  writer.finish();
}

std::vector<Tree> read_trees(const H5Reader& file, const std::string& name) {
  std::vector<Tree> trees;
  const std::size_t count = stored_tree_count(file, name);
  for (std::size_t chunk = 0; chunk * kChunkTrees < count; ++chunk) {
    for (Tree& tree : read_tree_chunk(file, name, chunk)) trees.push_back(std::move(tree));
  }
  return trees;
}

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

}  // namespace syntagma
