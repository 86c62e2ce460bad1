// Counts of sparse features in a block of trees, stored by feature. A feature is a 64-bit hash, so
// blocks need no shared dictionary.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "kernels/hash_table.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// A tree's features, each as often as it occurs.
using FeatureKeys = std::vector<std::uint64_t>;

struct FeatureIndex {
  struct Posting {
    std::uint16_t tree, count;
  };

  std::vector<std::uint64_t> keys;  ///< ascending; a reader may hold only those that it needs
  std::vector<std::uint32_t> starts{0};
  std::vector<Posting> postings;  ///< key after key, by tree
  std::vector<double> scales;     ///< of each tree: 1 / the length of its counts, or 0
  std::vector<double> weights;    ///< of each key in a product; empty if all are 1

  std::size_t trees() const { return scales.size(); }
  std::span<const Posting> list(std::size_t key) const {
    return {postings.data() + starts[key], postings.data() + starts[key + 1]};
  }
};

class FeatureIndexer {
 public:
  /// Adds a tree, unless the block is full(). No key may occur over 65,535 times. Either no tree
  /// has `weights`, or each has one for each key, which depends on that key alone.
  void add(const FeatureKeys& keys, std::span<const double> weights = {});
  std::size_t trees() const { return ends_.size(); }
  bool full() const { return trees() >= kTrees || entries_.size() >= kEntries; }
  /// Starts a new block.
  FeatureIndex finish();

 private:
  static constexpr std::size_t kTrees = 1 << 14, kEntries = 1 << 21;
  struct Feature {
    std::uint32_t number = 0, last_entry = 0;
  };
  struct Entry {
    std::uint32_t feature, count;
  };

  HashTable<Feature> features_;
  std::vector<std::uint64_t> keys_;
  std::vector<double> weights_;
  std::vector<Entry> entries_;
  std::vector<std::uint32_t> ends_;
};

/// Takes the inner products of one row tree's counts with those of every column tree, under the
/// weights of the rows.
using ProductSink = std::function<void(std::size_t row, std::span<double> products)>;
void for_each_product(const FeatureIndex& rows, const FeatureIndex& columns,
                      const ProductSink& sink);

/// Turns a row of products into cosines, with the same bits as the transposed ones would have.
inline void normalize_products(std::span<double> products, double row_scale,
                               std::span<const double> column_scales) {
  for (std::size_t j = 0; j < products.size(); ++j) products[j] *= row_scale * column_scales[j];
}

}  // namespace syntagma
