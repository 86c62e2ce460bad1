// The exact kernels all sum Delta(n, n') over pairs of nodes with the same symbol, and a pair's
// Delta depends on the pairs among its children. This file says which nodes and children match;
// row_sweep.hpp does the sums.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/postings.hpp"
#include "kernels/word_table.hpp"
#include "syntagma/kernels/kernel.hpp"

namespace syntagma {

/// The fragments that a kernel counts.
enum class FragmentKind {
  subset,   ///< a node comes with all its children or none (Collins and Duffy 2002)
  subtree,  ///< a node comes with everything below it (Vishwanathan and Smola 2003)
  partial,  ///< a node comes with any of its children (Moschitti 2006)
};

/// The nodes of a list of trees, end to end in post-order.
struct MatchTrees {
  static constexpr std::uint32_t kNone = UINT32_MAX;
  /// A tree is wide if more of its nodes than this wait for their parents at one time.
  static constexpr std::size_t kWideOpen = 512;
  struct Node {
    double weight = 0;  ///< Delta when no children match
    std::uint32_t children = 0, parent = kNone, place = 0;
    std::uint32_t word = kNone;  ///< in the WordTable, if the node is smoothed
  };

  MatchTrees(Trees trees, FragmentKind kind, const KernelSettings& settings, WordTable* words);

  /// The part of `symbols` or `edges` that trees `first` to `last` have.
  std::span<const std::uint64_t> of_trees(const std::vector<std::uint64_t>& keys, std::size_t first,
                                          std::size_t last) const {
    return {keys.data() + starts[first], keys.data() + starts[last]};
  }

  std::vector<Node> nodes;
  std::vector<std::uint64_t> symbols;  ///< 0 for a node that matches nothing
  std::vector<std::uint64_t> edges;    ///< equal where two parents and these children match; or 0
  std::vector<std::uint32_t> starts;   ///< tree t has nodes starts[t] to starts[t + 1]
  std::vector<bool> wide;              ///< by tree
  std::size_t most_open = 1;           ///< the most nodes that wait for their parent at one time
};

/// What any index of a block's columns has: their nodes by symbol.
struct ColumnNodes {
  std::uint32_t first_node;  ///< from which the items count
  Postings nodes;
  /// Whether each list is in the order of the trees. If not, a row is compared with all of them.
  bool by_tree;
};

}  // namespace syntagma
