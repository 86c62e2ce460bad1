// The best of many matches, whatever the order in which they come.
#pragma once

#include <limits>

#include "syntagma/collections/search.hpp"

namespace syntagma {

class BestMatches {
 public:
  explicit BestMatches(std::size_t count) : count_(count) {}

  void offer(const TreeMatch& match) {
    if (match.score >= floor_) add(match);
  }
  /// The scores of one query with the trees from `first_tree` on.
  void offer(std::size_t query, std::size_t first_tree, std::span<const double> scores);

  /// Best first.
  std::vector<TreeMatch> sorted() const;

 private:
  void add(TreeMatch match);

  std::size_t count_;
  std::vector<TreeMatch> heap_;                           ///< with the worst on top
  double floor_ = std::numeric_limits<double>::lowest();  ///< no lower score can enter
};

/// Some trees of a collection, and the place of the first.
struct TreeBlock {
  Trees trees;
  std::size_t first = 0;
};

/// Offers `best`, which has an entry for each of the queries, their matches with `trees`.
void offer_nearest(const TreeKernel& kernel, TreeBlock queries, TreeBlock trees,
                   std::span<BestMatches> best);

/// Offers the pairs between two blocks, or within one if they are the same.
void offer_pairs(const TreeKernel& kernel, TreeBlock earlier, TreeBlock later,
                 std::size_t min_nodes, BestMatches& best);

std::vector<TreeMatch> joined_matches(std::span<const BestMatches> best);

}  // namespace syntagma
