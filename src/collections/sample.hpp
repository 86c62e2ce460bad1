// Which trees of some collections count, and how a permutation test deals them out again. An item
// is a tree's place among all the collections, end to end.
#pragma once

#include "syntagma/collections/diversity.hpp"

namespace syntagma {

struct CollectionLengths {
  std::string name;  ///< for messages
  std::vector<std::uint32_t> lengths;
};

class Sample {
 public:
  static constexpr std::uint32_t kLeftOut = UINT32_MAX;

  /// Throws InputError if a collection is left with fewer than two trees.
  Sample(std::span<const CollectionLengths> collections, const DiversitySettings& settings);

  std::size_t items() const { return collection_.size(); }
  std::size_t collections() const { return sizes_.size(); }
  /// Of an item, or kLeftOut.
  std::uint32_t collection(std::size_t item) const { return collection_[item]; }
  std::uint32_t length(std::size_t item) const { return lengths_[item]; }
  /// How many of a collection's trees count.
  std::size_t size(std::size_t collection) const { return sizes_[collection]; }

  /// With two collections: the true split of the items, and then each permutation's. Otherwise 0.
  std::size_t splits() const { return splits_; }
  /// A bit for each split, which is set if it puts the item in the first collection.
  std::span<const std::uint8_t> sides(std::size_t item) const { return sides_.row(item); }

  /// At most `count` items that count in a collection, evenly spaced.
  std::vector<std::size_t> spaced(std::size_t collection, std::size_t count) const;

 private:
  void match(const std::vector<std::vector<std::size_t>>& strata, std::uint64_t seed);
  void deal(const std::vector<std::size_t>& stratum, std::uint64_t seed);

  std::vector<std::uint32_t> collection_, lengths_;
  std::vector<std::size_t> sizes_;
  std::size_t splits_ = 0;
  BasicMatrix<std::uint8_t> sides_;
};

/// sums[s] += value, for each split s whose bit is set. `sums` has eight entries for each byte.
void add_to_sides(std::span<double> sums, std::span<const std::uint8_t> sides, double value);

}  // namespace syntagma
