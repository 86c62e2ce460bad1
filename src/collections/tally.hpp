// The sums behind a report of diversity. Each is a sum over features, so ranks can share the work.
#pragma once

#include "collections/sample.hpp"
#include "kernels/feature_index.hpp"

namespace syntagma {

struct TellingFeature {
  std::uint64_t key;
  double weight;      ///< its mean in the first collection less that in the second
  std::size_t count;  ///< of occurrences
  std::size_t item;   ///< a tree that has it
};

struct Tally {
  explicit Tally(const Sample& sample)
      : shared(sample.items()),
        self(sample.splits() > 0 ? sample.items() : 0),
        splits(sample.splits()) {}

  std::vector<double> shared;  ///< by item: its products with the others of its collection
  std::vector<double> self;    ///< by item, if there are splits: its product with itself
  std::vector<double> splits;  ///< the discrepancy of each, before `self` is taken out
  std::vector<TellingFeature> telling;
};

/// Keeps the `count` heaviest, in order.
void keep_heaviest(std::vector<TellingFeature>& telling, std::size_t count);

/// Adds the features of `blocks`, which hold all the items in order and no two collections in one.
/// They may have just a range of the keys.
void tally_sparse(std::span<const FeatureIndex> blocks, const Sample& sample, std::size_t fragments,
                  Tally& tally);

/// Dense features take two passes. The first adds those of the items from `first` on to `sums`,
/// which has a row for each collection and then for the first side of each split.
void add_dense_sums(const Matrix& features, std::size_t first, const Sample& sample, MatrixD& sums);
/// The second needs the collections' rows of the finished sums.
void tally_dense(const Matrix& features, std::size_t first, const Sample& sample,
                 const MatrixD& sums, Tally& tally);
void tally_dense_splits(const MatrixD& sums, const Sample& sample, Tally& tally);

/// From one tally that is exact, or from several that are independent estimates. It has no
/// fragments.
DiversityReport report_of(const Sample& sample, std::span<const Tally> replicates);

/// The kernels whose features are tallied: none for wl, one that is exact, or several estimates.
/// Throws InputError if the kernel has no features.
std::vector<KernelSettings> dense_replicates(const KernelSettings& kernel);

/// How many trees of each collection telling_subset_trees() is given; 0 if the kernel has none.
std::size_t telling_sample_size(const DiversitySettings& settings);
/// The fragments of tk that tell the first `first_count` of `trees` from the rest.
std::vector<Fragment> telling_subset_trees(Trees trees, std::size_t first_count,
                                           const DiversitySettings& settings);

}  // namespace syntagma
