#include "syntagma/model_files/trees.hpp"

#include <fmt/core.h>

namespace syntagma {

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

std::size_t stored_tree_count(const H5Reader& file, const std::string& name) {
  return file.read<std::uint64_t>(name + "/count").at(0);
}

std::vector<Tree> read_tree_chunk(const H5Reader& file, const std::string& name,
                                  std::size_t chunk) {
  const std::string group = fmt::format("{}/{}", name, chunk);
  return unpack_trees(
      {file.read_strings(group + "/strings"), file.read<std::uint32_t>(group + "/codes")});
}

}  // namespace syntagma
