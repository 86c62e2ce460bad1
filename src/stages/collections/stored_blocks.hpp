// Blocks of trees in HDF5: their features by key, and a record of each tree. Both are in slices
// with their own checksums, so that a reader takes only what it needs from a part or a saved index.
#pragma once

#include <map>

#include "kernels/feature_index.hpp"
#include "syntagma/store/h5.hpp"

namespace syntagma {

struct TreeRecord {
  std::string id, text, skeleton;
};

/// Writes the group `name`. There may be no `records`.
void write_feature_block(H5Writer& file, const std::string& name, const FeatureIndex& index,
                         const std::vector<TreeRecord>& records);

/// Checks the block as it goes. Throws DamagedFile.
void copy_feature_block(const H5Reader& from, const std::string& name, H5Writer& to,
                        const std::string& new_name);

/// Every call throws DamagedFile if what it reads is damaged.
class StoredBlock {
 public:
  /// `file` outlives this.
  StoredBlock(const H5Reader& file, std::string name) : file_(file), name_(std::move(name)) {}

  /// The features whose keys are from `low` to `high`.
  FeatureIndex between(std::uint64_t low, std::uint64_t high);
  /// Those among `keys`, which ascend.
  FeatureIndex among(std::span<const std::uint64_t> keys);
  TreeRecord record(std::size_t tree);

  /// The slices of an array from `first` up to `end`, as one.
  template <class T>
  std::vector<T> read(const std::string& array, std::size_t first, std::size_t end);
  /// A row for each slice after a first of zeros: where it ends, and its checksum.
  const BasicMatrix<std::uint64_t>& table(const std::string& array);

 private:
  std::size_t slice_of(std::uint64_t key);

  const H5Reader& file_;
  std::string name_;
  std::map<std::string, BasicMatrix<std::uint64_t>> tables_;
};

}  // namespace syntagma
