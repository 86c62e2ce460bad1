// Subset trees and subtrees: Delta(n, n') = lambda prod_i (stop + Delta(c_i, c'_i)), where `stop`
// is 1 if a fragment may stop at a child.
#pragma once

#include "kernels/row_sweep.hpp"

namespace syntagma {

/// Every list is in the order of the trees, so a row can stop at any of them.
struct SubsetIndex : ColumnNodes {
  /// A child under its parent. Both count from the start of their lists.
  struct Edge {
    std::uint32_t parent, child, tree;
  };

  /// The nodes of one list in one tree.
  struct Run {
    std::uint32_t tree;
    float count;
  };

  /// A list's runs; or, if many trees have its symbol, a count for every tree.
  struct Counts {
    std::uint32_t first_run = 0, last_run = 0, dense = MatchTrees::kNone;
  };

  static constexpr std::size_t kBestNodes = std::size_t{1} << 17;

  SubsetIndex(const MatchTrees& trees, std::size_t first, std::size_t last);

  std::size_t width;  ///< how many trees it has
  Postings edges;
  std::vector<std::uint32_t> tree;  ///< by position in `nodes`, counted from `first`
  std::vector<Edge> edge;           ///< by position in `edges`
  std::vector<Counts> counts;       ///< by list
  std::vector<Run> runs;
  std::vector<float> dense_counts;
};

/// For double and Wide.
template <class T>
class SubsetRule {
 public:
  using Number = T;
  using Index = SubsetIndex;
  using Operands = RowOperands<Index, Number>;
  using Node = SweptNode<Number>;
  struct Progress {};

  SubsetRule(FragmentKind kind, const KernelSettings& /*settings*/)
      : stop_(kind == FragmentKind::subset ? 1 : 0) {}

  void start(const Operands& operands, Node& node, Progress& progress);
  void add_child(const Operands& operands, const Node& child, Postings::List edges, bool is_last,
                 Node& parent, Progress& progress);
  void finish(const Operands& operands, Node& node);
  void end_row(const Operands& operands);

 private:
  double stop_;
  /// By list: the row nodes' weights, still to be added for each column node that they match.
  std::vector<double> deferred_;
  std::vector<std::uint32_t> deferred_lists_;
};

}  // namespace syntagma
