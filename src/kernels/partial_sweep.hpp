// Partial trees: Delta(n, n') = mu (lambda^2 + sum_ij S_ij), where S_ij = Delta(c_i, c'_j) (1 +
// P_ij) counts the common sequences of children that end at i and j, and P_ij sums those that end
// before both, times lambda for each child skipped.
#pragma once

#include "kernels/row_sweep.hpp"

namespace syntagma {

/// Equal subtrees are one node here, and those of a list go from most children to fewest. They are
/// computed in groups of kLanes. A group has a line of kLanes slots for its first children, one for
/// its second children, and so on.
struct PartialIndex : ColumnNodes {
  static constexpr std::uint32_t kLanes = kLineNumbers;
  static constexpr std::size_t kBestNodes = std::size_t{1} << 14;

  /// A child under its parent. All three count from the start of their lists.
  struct Edge {
    std::uint32_t parent, child, slot;
  };

  /// How often a tree has a node.
  struct Use {
    std::uint32_t place, tree;  ///< the node's place in its list
    float count;
  };

  /// Where a list's groups, lines, sums and uses begin. The sums take whole lines.
  struct Starts {
    std::uint32_t group = 0, line = 0, sum = 0, use = 0;
  };

  PartialIndex(const MatchTrees& trees, std::size_t first, std::size_t last);

  std::vector<std::uint32_t> parents;  ///< by list: how many of its nodes have children
  std::vector<Starts> starts;          ///< by list, and one more
  std::vector<std::uint32_t> widths;   ///< by group: the most children of its nodes
  std::vector<Use> uses;
  Postings edges;          ///< from lay_out(), and so after all that it sets
  std::vector<Edge> edge;  ///< by position in `edges`

 private:
  struct Distinct;
  PartialIndex(const MatchTrees& trees, std::size_t first, std::size_t last, Distinct distinct);
  Postings lay_out(const MatchTrees& trees, std::size_t first, std::size_t last,
                   Distinct& distinct);
};

/// For double and Wide.
template <class T>
class PartialRule {
 public:
  using Number = T;
  using Index = PartialIndex;
  using Operands = RowOperands<Index, Number>;
  using Node = SweptNode<Number>;

  /// P is `earlier` times `decay`, by slot. It is zero, and `earlier` stale, until `begun`.
  struct Progress {
    AlignedVector<Number> earlier;
    Number decay = 0;
    bool begun = false;
  };

  PartialRule(FragmentKind /*kind*/, const KernelSettings& settings) : settings_(settings) {}

  void start(const Operands& operands, Node& node, Progress& progress);
  void add_child(const Operands& operands, const Node& child, Postings::List edges, bool is_last,
                 Node& parent, Progress& progress);
  void finish(const Operands& operands, Node& node);
  void end_row(const Operands& operands);

 private:
  const KernelSettings& settings_;
  AlignedVector<Number> below_;  ///< by slot: Delta with one row child; zero between calls
  AlignedVector<Number> sums_;   ///< by column node: Delta with all the row's nodes
  std::vector<bool> is_summed_;  ///< by list
  std::vector<std::uint32_t> summed_lists_;
};

}  // namespace syntagma
