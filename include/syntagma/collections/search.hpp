// The most similar trees by any kernel, a block of its matrix at a time.
#pragma once

#include "syntagma/kernels/kernel.hpp"

namespace syntagma {

struct TreeMatch {
  std::size_t query = 0, tree = 0;  ///< their places; of a pair, the earlier and the later tree
  double score = 0;                 ///< the kernel, rounded to 12 decimals so that equals tie
  bool operator==(const TreeMatch&) const = default;
};

/// For each query in turn its `count` best trees, best first. Of two equals, the earlier is first.
std::vector<TreeMatch> nearest_trees(const TreeKernel& kernel, Trees queries, Trees trees,
                                     std::size_t count);

/// The `count` best pairs of two different trees, each of `min_nodes` or more, best first.
std::vector<TreeMatch> similar_pairs(const TreeKernel& kernel, Trees trees, std::size_t count,
                                     std::size_t min_nodes = 0);

}  // namespace syntagma
