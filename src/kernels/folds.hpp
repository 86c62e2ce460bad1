// The work of encoding a list of trees, with all that they have in common done once.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/word_table.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// A label with its first k children. With all of them it is a subtree, and with none a leaf.
struct TreeFold {
  static constexpr std::uint32_t kNone = UINT32_MAX;

  std::uint64_t symbol = 0;
  /// The folds of the label alone, of the label with k - 1 children, and of child k.
  std::uint32_t label = kNone, prefix = kNone, child = kNone;
  /// How often it is needed: in a tree's sum, as a prefix, and as a child or a child's label.
  std::uint32_t sums = 0, lefts = 0, rights = 0;

  bool is_leaf() const { return child == kNone; }
};

struct FoldedTree {
  struct Node {
    std::uint32_t word, fold;
  };
  std::vector<Node> nodes;  ///< those with children, by head word; none if the tree is a repeat
  std::size_t first;        ///< the first tree of the list that equals this one
  std::size_t folds;        ///< how many the trees up to this one need
};

struct FoldedTrees {
  FoldedTrees(std::span<const Tree* const> list, bool tags_as_leaves, WordTable& words);

  std::vector<TreeFold> folds;  ///< each after those that it is made of
  std::vector<FoldedTree> trees;
};

}  // namespace syntagma
