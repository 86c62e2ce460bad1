// One row tree against all the trees of an index at once. Each of its nodes gets an array of Delta,
// one for every column node with its symbol, and only matching children are ever visited. This file
// has the order of the nodes; subset_sweep.hpp and partial_sweep.hpp have the sums.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "kernels/aligned_vector.hpp"
#include "kernels/word_similarities.hpp"

namespace syntagma {

template <class Index, class Number>
struct RowOperands {
  const MatchTrees& rows;
  const Index& index;
  const WordSimilarities* similarities;  ///< null unless words are smoothed
  std::span<Number> out;                 ///< for the first trees of the index
};

/// A row node and its Delta with each column node that it matches.
template <class Number>
struct SweptNode {
  std::uint32_t number = 0;   ///< in the rows
  std::uint32_t list = 0;     ///< of the column nodes with its symbol
  std::uint32_t matches = 0;  ///< how many of those count
  AlignedVector<Number> delta;
};

/// Computes rows, and keeps its arrays from row to row. A Rule start()s a node, is given its
/// children from left to right, and finish()es it. Meanwhile it has a Progress to itself.
template <class Rule>
class RowSweep {
 public:
  using Number = typename Rule::Number;
  using Operands = RowOperands<typename Rule::Index, Number>;

  explicit RowSweep(Rule rule) : rule_(std::move(rule)) {}

  /// Adds k(rows[row], column j) to out[j].
  void run(const Operands& operands, std::size_t row) {
    const MatchTrees& rows = operands.rows;
    const std::uint32_t first = rows.starts[row], end = rows.starts[row + 1];
    if (rows.wide[row]) {
      run_wide(operands, first, end);
    } else {
      run_in_order(operands, first, end);
    }
    rule_.end_row(operands);
  }

 private:
  using Node = SweptNode<Number>;

  struct Parent {
    Node node;
    typename Rule::Progress progress;
  };

  void start(const Operands& operands, std::uint32_t n, Parent& parent) {
    const std::uint64_t symbol = operands.rows.symbols[n];
    parent.node.number = n;
    parent.node.list = symbol == 0 ? 0 : operands.index.nodes.number(symbol);
    parent.node.matches = 0;
    if (parent.node.list != 0) rule_.start(operands, parent.node, parent.progress);
  }

  void add_child(const Operands& operands, const Node& child, bool is_last, Parent& parent) {
    if (parent.node.matches == 0) return;
    const std::uint64_t edge = child.matches == 0 ? 0 : operands.rows.edges[child.number];
    rule_.add_child(operands, child, edge == 0 ? Postings::List{} : operands.index.edges.find(edge),
                    is_last, parent.node, parent.progress);
  }

  /// Leaves the node in `done` for its own parent.
  void finish(const Operands& operands, Parent& parent, Node& done) {
    done.matches = 0;
    if (parent.node.matches == 0) return;
    rule_.finish(operands, parent.node);
    std::swap(parent.node, done);
  }

  void run_in_order(const Operands& operands, std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t n = first; n < end; ++n) {
      operands.index.nodes.prefetch(operands.rows.symbols[n]);
      operands.index.edges.prefetch(operands.rows.edges[n]);
    }
    open_.resize(std::min(operands.rows.most_open, MatchTrees::kWideOpen));
    std::size_t height = 0;
    for (std::uint32_t n = first; n < end; ++n) {
      start(operands, n, parent_);
      height -= operands.rows.nodes[n].children;
      const std::span children(open_.data() + height, operands.rows.nodes[n].children);
      for (const Node& child : children)
        add_child(operands, child, &child == &children.back(), parent_);
      finish(operands, parent_, open_[height++]);
    }
  }

  // Keeping the array of every waiting node would take memory in the square of a tree's size. So a
  // node's largest child is computed first, and each other one just as the node takes it in. Those
  // have at most half of its nodes, which leaves a few arrays for each halving.
  void run_wide(const Operands& operands, std::uint32_t first, std::uint32_t end) {
    std::vector<std::vector<std::uint32_t>> children(end - first);
    std::vector<std::uint32_t> sizes(end - first, 1), roots;
    for (std::uint32_t n = first; n < end; ++n) {
      const std::uint32_t parent = operands.rows.nodes[n].parent;
      (parent == MatchTrees::kNone ? roots : children[parent - first]).push_back(n);
      if (parent != MatchTrees::kNone) sizes[parent - first] += sizes[n - first];
    }
    const auto size_of = [&](std::uint32_t n) { return sizes[n - first]; };
    struct Level {
      Parent parent;
      Node done;
    };
    std::vector<Level> levels(std::bit_width(end - first) + 1);
    const auto compute = [&](const auto& self, std::uint32_t top, Level* level) -> const Node& {
      std::vector<std::uint32_t> path{top};
      while (!children[path.back() - first].empty())
        path.push_back(std::ranges::max(children[path.back() - first], {}, size_of));
      for (std::size_t i = path.size(); i-- > 0;) {
        start(operands, path[i], level->parent);
        const auto& own = children[path[i] - first];
        for (const std::uint32_t child : own) {
          const Node& done = child == path[i + 1] ? level->done : self(self, child, level + 1);
          add_child(operands, done, child == own.back(), level->parent);
        }
        finish(operands, level->parent, level->done);
      }
      return level->done;
    };
    for (const std::uint32_t root : roots) compute(compute, root, levels.data());
  }

  Rule rule_;
  Parent parent_;
  std::vector<Node> open_;  ///< nodes that wait for their parents
};

/// Visits each item once. Neighbours in a list are often of one tree, and each would wait for the
/// sum of the one before; so the list is walked in four places at once.
template <class Visit>
[[gnu::always_inline]] inline void for_each_interleaved(std::size_t count, Visit visit) {
  const std::size_t stride = count / 4;
  for (std::size_t k = 0; k < stride; ++k) {
    visit(k);
    visit(k + stride);
    visit(k + 2 * stride);
    visit(k + 3 * stride);
  }
  for (std::size_t k = 4 * stride; k < count; ++k) visit(k);
}

}  // namespace syntagma
