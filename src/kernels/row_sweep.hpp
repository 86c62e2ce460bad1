// One row tree against all the trees of a ColumnIndex at once. Each of its nodes gets an array of
// Delta, one for every column node with its symbol, and only matching children are ever visited.
#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "kernels/word_similarities.hpp"

namespace syntagma {

/// Computes rows in one kind of number, and keeps its arrays from row to row.
template <class Number>
class RowSweep {
 public:
  RowSweep(FragmentKind kind, const KernelSettings& settings)
      : partial_(kind == FragmentKind::partial),
        stop_(kind == FragmentKind::subset ? 1 : 0),
        settings_(settings) {}

  /// Adds k(rows[row], column j) to out[j], for the first out.size() trees of the index.
  void run(const MatchTrees& rows, std::size_t row, const ColumnIndex& index,
           const WordSimilarities* similarities, std::span<Number> out) {
    const Operands operands{rows, index, similarities, out};
    if (rows.wide[row]) {
      run_wide(operands, rows.starts[row], rows.starts[row + 1]);
    } else {
      run_in_order(operands, rows.starts[row], rows.starts[row + 1]);
    }
    add_deferred(index, out);
  }

 private:
  struct Operands {
    const MatchTrees& rows;
    const ColumnIndex& index;
    const WordSimilarities* similarities;
    std::span<Number> out;
  };

  /// A node that waits for its parent.
  struct Open {
    std::uint64_t edge = 0;
    std::vector<Number> delta;
  };

  struct Arrays {
    std::vector<Number> delta, earlier;
  };

  /// A node that is taking in its children, from left to right.
  struct Parent {
    const MatchTrees::Node& node;
    std::uint32_t number;
    std::size_t begin, size;  ///< the positions of the column nodes that match it
    std::vector<Number>&delta, &earlier;
    bool has_earlier = false;  ///< until then P is zero and `earlier` is stale
  };

  /// A row node's weight, still to be added for each column node that it matches.
  struct DeferredWeight {
    std::uint32_t first_run, last_run;
    double weight;
  };

  void run_in_order(const Operands& operands, std::uint32_t first, std::uint32_t end) {
    open_.resize(std::min(operands.rows.most_open, MatchTrees::kWideOpen));
    std::size_t height = 0;
    for (std::uint32_t n = first; n < end; ++n) {
      Parent parent = start(operands, n, arrays_);
      height -= parent.node.children;
      if (parent.size > 0) {
        const std::span children(open_.data() + height, parent.node.children);
        for (const Open& child : children)
          add_child(operands, child, &child == &children.back(), parent);
      }
      finish(operands, parent, open_[height++]);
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
      Arrays arrays;
      Open done;
    };
    std::vector<Level> levels(std::bit_width(end - first) + 1);
    const auto compute = [&](const auto& self, std::uint32_t top, Level* level) -> const Open& {
      std::vector<std::uint32_t> path{top};
      while (!children[path.back() - first].empty())
        path.push_back(std::ranges::max(children[path.back() - first], {}, size_of));
      for (std::size_t i = path.size(); i-- > 0;) {
        Parent parent = start(operands, path[i], level->arrays);
        const auto& own = children[path[i] - first];
        for (const std::uint32_t child : own) {
          const Open& done = child == path[i + 1] ? level->done : self(self, child, level + 1);
          if (parent.size > 0) add_child(operands, done, child == own.back(), parent);
        }
        finish(operands, parent, level->done);
      }
      return level->done;
    };
    for (const std::uint32_t root : roots) compute(compute, root, levels.data());
  }

  /// Sets Delta to what it is if no children match.
  [[gnu::always_inline]] Parent start(const Operands& operands, std::uint32_t n, Arrays& arrays) {
    const auto& [rows, index, similarities, out] = operands;
    const MatchTrees::Node& node = rows.nodes[n];
    const Postings::List list =
        rows.symbols[n] == 0 ? Postings::List{} : index.nodes.find(rows.symbols[n]);
    const std::uint32_t* const tree = index.tree.data() + list.begin;
    std::size_t size = list.size;
    if (size > 0 && tree[size - 1] >= out.size())
      size = static_cast<std::size_t>(std::lower_bound(tree, tree + size, out.size()) - tree);
    Parent parent{node, n, list.begin, size, arrays.delta, arrays.earlier};
    if (size == 0) return parent;
    if (parent.delta.size() < size) parent.delta.resize(size);
    if (partial_ && node.children > 0) {
      std::copy_n(index.weight.begin() + list.begin, size, parent.delta.begin());
    } else {
      std::fill_n(parent.delta.begin(), size, Number(node.weight));
    }
    return parent;
  }

  [[gnu::always_inline]] void add_child(const Operands& operands, const Open& child, bool is_last,
                                        Parent& parent) {
    const auto edges = edges_of(child, operands.index, parent.size);
    if (partial_) {
      add_partial_child(operands.index, child, is_last, edges, parent);
    } else if (parent.node.word != MatchTrees::kNone) {
      add_subset_child(child, edges, parent, [](std::uint32_t, const Number&) {});
    } else {
      const std::uint32_t* const tree = operands.index.tree.data() + parent.begin;
      add_subset_child(child, edges, parent,
                       [&](std::uint32_t k, const Number& gain) { operands.out[tree[k]] += gain; });
    }
  }

  /// Adds the node's Delta to the kernel values, and leaves it in `done` for its own parent.
  [[gnu::always_inline]] void finish(const Operands& operands, Parent& parent, Open& done) {
    const auto& [rows, index, similarities, out] = operands;
    done.edge = parent.size > 0 ? rows.edges[parent.number] : 0;
    if (parent.size == 0) return;
    const std::uint32_t* const tree = index.tree.data() + parent.begin;
    const std::span delta(parent.delta.data(), parent.size);
    if (parent.node.word != MatchTrees::kNone) {
      add_smoothed(delta, similarities->of(parent.number), similarities->places() + parent.begin,
                   tree, out);
    } else if (partial_) {
      add_to_trees({tree, delta.size()}, out, [&](std::size_t k) { return delta[k]; });
    } else {
      // Most pairs have no matching child. Their equal weights are added by counting, later, and
      // add_child() has added what the children give to the others.
      deferred_.push_back({index.run_at[parent.begin], index.run_at[parent.begin + parent.size],
                           parent.node.weight});
    }
    parent.delta.swap(done.delta);
  }

  using Edges = std::span<const ColumnIndex::Edge>;

  /// Those that match the child's own, under the first `parents` nodes of their posting list.
  static Edges edges_of(const Open& child, const ColumnIndex& index, std::size_t parents) {
    if (child.edge == 0) return {};
    const Postings::List list = index.edges.find(child.edge);
    const ColumnIndex::Edge* const begin = index.edge.data() + list.begin;
    if (list.size == 0 || begin[list.size - 1].parent < parents) return {begin, list.size};
    return {begin, std::partition_point(begin, begin + list.size,
                                        [&](const auto& e) { return e.parent < parents; })};
  }

  // Delta(n, n') = lambda prod_i (stop + Delta(c_i, c'_i))
  template <class OnGain>
  void add_subset_child(const Open& child, Edges edges, Parent& parent, OnGain on_gain) const {
    const Number offset = stop_ - 1;
    for (const auto& e : edges) {
      const Number gain = parent.delta[e.parent] * (offset + child.delta[e.child]);
      parent.delta[e.parent] += gain;
      on_gain(e.parent, gain);
    }
  }

  void add_deferred(const ColumnIndex& index, std::span<Number> out) {
    std::ranges::sort(deferred_, {}, &DeferredWeight::first_run);
    double weight = 0;
    for (std::size_t b = 0; b < deferred_.size(); ++b) {
      weight += deferred_[b].weight;
      if (b + 1 < deferred_.size() && deferred_[b + 1].first_run == deferred_[b].first_run)
        continue;
      for (std::uint32_t r = deferred_[b].first_run; r < deferred_[b].last_run; ++r) {
        out[index.runs[r].tree] += weight * index.runs[r].count;
      }
      weight = 0;
    }
    deferred_.clear();
  }

  // Delta(n, n') = mu (lambda^2 + sum_ij S_ij), where S_ij = Delta(c_i, c'_j) (1 + P_ij) counts the
  // common sequences of children that end at i and j, and P_ij sums those that end before both,
  // times lambda for each child skipped.
  [[gnu::always_inline]] void add_partial_child(const ColumnIndex& index, const Open& child,
                                                bool is_last, Edges edges, Parent& parent) {
    const Number mu = settings_.mu, lambda = settings_.lambda;
    std::vector<Number>& earlier = parent.earlier;
    const bool has_earlier = parent.has_earlier;
    if (ending_.size() < edges.size()) ending_.resize(edges.size());
    for (std::size_t e = 0; e < edges.size(); ++e) {
      ending_[e] = child.delta[edges[e].child];
      if (has_earlier) ending_[e] *= 1 + earlier[edges[e].slot];
      parent.delta[edges[e].parent] += mu * ending_[e];
    }
    if (is_last) return;
    if (has_earlier) {
      for (Number& p : earlier) p *= lambda;
    } else if (!edges.empty()) {
      earlier.assign(index.slots[parent.begin + parent.size] - index.slots[parent.begin],
                     Number(0));
      parent.has_earlier = true;
    }
    Number carried = 0;
    for (std::size_t e = 0; e < edges.size(); ++e) {
      carried += ending_[e];
      for (std::uint32_t j = 1; j <= edges[e].reach; ++j) {
        earlier[edges[e].slot + j] += carried;
        carried *= lambda;
      }
      if (edges[e].continues == 0) carried = 0;
    }
  }

  // A subset tree is weighed by the similarity of its root's heads alone, a partial tree by that of
  // every word in it.
  void add_smoothed(std::span<Number> delta, const float* similarity, const std::uint32_t* place,
                    const std::uint32_t* tree, std::span<Number> out) {
    if (!partial_) {
      add_to_trees({tree, delta.size()}, out,
                   [&](std::size_t k) { return delta[k] * similarity[place[k]]; });
      return;
    }
    // Rounding must not keep a word from matching itself under a threshold of 1.
    const auto threshold = static_cast<float>(std::min(settings_.threshold, 1 - 1e-5));
    add_to_trees({tree, delta.size()}, out, [&](std::size_t k) {
      const float value = similarity[place[k]];
      return delta[k] *= value * static_cast<float>(value >= threshold);
    });
  }

  // Neighbours in a list are often of one tree, and each would wait for the sum of the one before.
  // So the list is walked in four places at once.
  template <class Value>
  static void add_to_trees(std::span<const std::uint32_t> tree, std::span<Number> out,
                           Value value) {
    constexpr std::size_t kPlaces = 4;
    const std::size_t stride = tree.size() / kPlaces;
    for (std::size_t i = 0; i < stride; ++i) {
      for (std::size_t p = 0, k = i; p < kPlaces; ++p, k += stride) out[tree[k]] += value(k);
    }
    for (std::size_t k = kPlaces * stride; k < tree.size(); ++k) out[tree[k]] += value(k);
  }

  bool partial_;
  double stop_;  ///< 1 if a fragment may stop at a child
  const KernelSettings& settings_;
  Arrays arrays_;
  std::vector<Open> open_;
  std::vector<DeferredWeight> deferred_;
  std::vector<Number> ending_;
};

}  // namespace syntagma
