// A saved index: one HDF5 file with the blocks of a collection, which needs no other file.
#pragma once

#include "stages/collections/feature_blocks.hpp"
#include "stages/collections/search.hpp"

namespace syntagma {

/// Tells whether an index is of these files, as they are now, and settings. 0 if one is a pipe.
std::uint64_t index_stamp(const TreeFiles& files, const KernelSettings& kernel);

/// From a finished stage that has records. `stamp` is from before the files were read.
void save_search_index(const std::filesystem::path& path, const FeatureBlocksStage& blocks,
                       const TreeFiles& files, const KernelSettings& kernel, std::uint64_t stamp);

class SearchIndex {
 public:
  /// Throws InputError if the file is no index. Any call does so if it meets damage.
  explicit SearchIndex(const std::filesystem::path& path);
  SearchIndex(const SearchIndex&) = delete;
  SearchIndex& operator=(const SearchIndex&) = delete;

  KernelSettings kernel;
  TreeSettings tree_settings;
  std::uint64_t stamp = 0;
  std::vector<std::uint64_t> starts;  ///< block b has the trees from starts[b] to starts[b + 1]

  std::size_t blocks() const { return starts.size() - 1; }
  FeatureIndex features(std::size_t block, std::span<const std::uint64_t> keys);
  TreeRecord record(std::size_t tree);
  TreeOrigin origin(std::size_t tree);

 private:
  std::size_t block_of(std::size_t tree) const;

  H5Reader file_;
  Texts files_;  ///< of each block
  std::vector<StoredBlock> blocks_;
};

/// The stage "index-search", whose result is as that of plan_nearest(). For tk, each query's best
/// `candidates` by the index are ranked by the kernel.
const Stage& plan_index_search(Planner& planner, const std::filesystem::path& index,
                               const Stage& queries, std::size_t count, std::size_t candidates);

}  // namespace syntagma
