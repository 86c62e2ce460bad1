// How varied collections of trees are, and how far two of them are apart, without a Gram matrix.
// docs/collections.md has the formulas.
#pragma once

#include <optional>

#include "syntagma/kernels/fragments.hpp"

namespace syntagma {

struct DiversitySettings {
  /// Always normalized. wl is exact; tk, stk0 and stk+1 are estimated by eight distributed trees of
  /// `dimensions` each; any other needs dense features. `seed` also seeds matching and the test.
  KernelSettings kernel{"wl"};
  bool match_lengths = false;      ///< draw as many trees of each length from every collection
  std::size_t permutations = 999;  ///< of the test; 0 leaves it out
  std::size_t fragments = 10;      ///< how many telling fragments to find
};

struct Diversity {
  std::size_t trees = 0;     ///< after matching
  double value = 0;          ///< the mean of 1 - k(x, y) over pairs of different trees
  double low = 0, high = 0;  ///< its 95% interval
  double mean_words = 0;
};

struct Discrepancy {
  double mmd_squared = 0;  ///< unbiased, so it may be a little below 0
  double p_value = 0;      ///< NaN without permutations
  /// Heaviest first. A weight is the fragment's mean feature in the first collection less that in
  /// the second. Only wl, tk, stk0 and stk+1 have any, and the last two have those of tk.
  std::vector<Fragment> fragments;
};

struct DiversityReport {
  std::vector<Diversity> collections;
  std::optional<Discrepancy> discrepancy;  ///< if there are two
};

/// Throws InputError for bad settings, or if a collection has fewer than two trees.
DiversityReport measure_diversity(std::span<const Trees> collections,
                                  const DiversitySettings& settings = {},
                                  std::shared_ptr<const Space> words = nullptr);

}  // namespace syntagma
