// Trees in HDF5.
#pragma once

#include "syntagma/store/h5.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

inline constexpr std::size_t kChunkTrees = 1024;

/// Stores trees, with any vectors of their own, under the group `name` of any file, in chunks that
/// can be read alone.
class TreeWriter {
 public:
  explicit TreeWriter(H5Writer& file, std::string name = "trees")
      : file_(file), name_(std::move(name)) {}

  void add(Tree tree);
  /// Writes the last chunk, and the number of trees.
  void finish();

 private:
  void write_chunk();

  H5Writer& file_;
  std::string name_;
  std::size_t written_ = 0;
  std::vector<Tree> chunk_;
};

void write_trees(H5Writer& file, Trees trees, const std::string& name = "trees");
std::vector<Tree> read_trees(const H5Reader& file, const std::string& name = "trees");
std::size_t stored_tree_count(const H5Reader& file, const std::string& name);
std::vector<Tree> read_tree_chunk(const H5Reader& file, const std::string& name, std::size_t chunk);

}  // namespace syntagma
