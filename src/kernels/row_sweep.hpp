// One row tree against all the trees of a ColumnIndex at once. Each of its nodes gets an array of
// Delta, one for every column node with its symbol, and only matching children are ever visited.
#pragma once

#include <algorithm>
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
    open_.resize(std::max(open_.size(), rows.most_open));
    std::size_t height = 0;
    for (std::uint32_t n = rows.starts[row]; n < rows.starts[row + 1]; ++n) {
      const MatchTrees::Node& node = rows.nodes[n];
      height -= node.children;
      const Postings::List list =
          rows.symbols[n] == 0 ? Postings::List{} : index.nodes.find(rows.symbols[n]);
      const std::uint32_t* const tree = index.tree.data() + list.begin;
      size_ = list.size;
      if (size_ > 0 && tree[size_ - 1] >= out.size()) {
        size_ = static_cast<std::size_t>(std::lower_bound(tree, tree + size_, out.size()) - tree);
      }
      if (size_ > 0) {
        if (delta_.size() < size_) delta_.resize(size_);
        const std::span children(open_.data() + height, node.children);
        if (partial_) {
          partial_deltas(node, children, index, list.begin);
        } else if (node.word != MatchTrees::kNone) {
          subset_deltas(node, children, index, [](std::uint32_t, const Number&) {});
        } else {
          // Most pairs have no matching child. Their equal weights are added by counting, later,
          // and only what the children add to the others is added here.
          bare_.push_back(
              {index.run_at[list.begin], index.run_at[list.begin + size_], node.weight});
          subset_deltas(node, children, index,
                        [&](std::uint32_t k, const Number& gain) { out[tree[k]] += gain; });
        }
        if (node.word != MatchTrees::kNone) {
          add_smoothed(similarities->of(n), similarities->places() + list.begin, tree, out);
        } else if (partial_) {
          add_to_trees(tree, out, [&](std::size_t k) { return delta_[k]; });
        }
        delta_.swap(open_[height].delta);
      }
      open_[height++].edge = size_ > 0 ? rows.edges[n] : 0;
    }
    add_bare(index, out);
  }

 private:
  /// A node that waits for its parent.
  struct Open {
    std::uint64_t edge = 0;
    std::vector<Number> delta;
  };

  /// A row node's weight, still to be added for each column node that it matches.
  struct Bare {
    std::uint32_t first_run, last_run;
    double weight;
  };

  std::span<const ColumnIndex::Edge> edges_of(const Open& child, const ColumnIndex& index) const {
    if (child.edge == 0) return {};
    const Postings::List list = index.edges.find(child.edge);
    const ColumnIndex::Edge* const begin = index.edge.data() + list.begin;
    if (list.size == 0 || begin[list.size - 1].parent < size_) return {begin, list.size};
    return {begin, std::partition_point(begin, begin + list.size,
                                        [&](const auto& e) { return e.parent < size_; })};
  }

  // Delta(n, n') = lambda prod_i (stop + Delta(c_i, c'_i))
  template <class OnGain>
  void subset_deltas(const MatchTrees::Node& node, std::span<const Open> children,
                     const ColumnIndex& index, OnGain on_gain) {
    std::fill_n(delta_.begin(), size_, Number(node.weight));
    const Number offset = stop_ - 1;
    for (const Open& child : children) {
      for (const auto& e : edges_of(child, index)) {
        const Number gain = delta_[e.parent] * (offset + child.delta[e.child]);
        delta_[e.parent] += gain;
        on_gain(e.parent, gain);
      }
    }
  }

  void add_bare(const ColumnIndex& index, std::span<Number> out) {
    std::ranges::sort(bare_, {}, &Bare::first_run);
    double weight = 0;
    for (std::size_t b = 0; b < bare_.size(); ++b) {
      weight += bare_[b].weight;
      if (b + 1 < bare_.size() && bare_[b + 1].first_run == bare_[b].first_run) continue;
      for (std::uint32_t r = bare_[b].first_run; r < bare_[b].last_run; ++r) {
        out[index.runs[r].tree] += weight * index.runs[r].count;
      }
      weight = 0;
    }
    bare_.clear();
  }

  // Delta(n, n') = mu (lambda^2 + sum_ij S_ij), where S_ij = Delta(c_i, c'_j) (1 + P_ij) counts the
  // common sequences of children that end at i and j, and P_ij sums those that end before both,
  // times lambda for each child skipped.
  void partial_deltas(const MatchTrees::Node& node, std::span<const Open> children,
                      const ColumnIndex& index, std::uint32_t begin) {
    if (children.empty()) {
      std::fill_n(delta_.begin(), size_, Number(node.weight));
      return;
    }
    std::copy_n(index.weight.begin() + begin, size_, delta_.begin());
    const Number mu = settings_.mu, lambda = settings_.lambda;
    bool started = false;  // until then P is zero and earlier_ is stale
    for (const Open& child : children) {
      const auto edges = edges_of(child, index);
      if (ending_.size() < edges.size()) ending_.resize(edges.size());
      for (std::size_t e = 0; e < edges.size(); ++e) {
        ending_[e] = child.delta[edges[e].child];
        if (started) ending_[e] *= 1 + earlier_[edges[e].slot];
        delta_[edges[e].parent] += mu * ending_[e];
      }
      if (&child == &children.back()) break;
      if (started) {
        for (Number& p : earlier_) p *= lambda;
      } else if (!edges.empty()) {
        earlier_.assign(index.slots[begin + size_] - index.slots[begin], Number(0));
        started = true;
      }
      Number carried = 0;
      for (std::size_t e = 0; e < edges.size(); ++e) {
        carried += ending_[e];
        for (std::uint32_t j = 1; j <= edges[e].reach; ++j) {
          earlier_[edges[e].slot + j] += carried;
          carried *= lambda;
        }
        if (edges[e].continues == 0) carried = 0;
      }
    }
  }

  // A subset tree is weighed by the similarity of its root's heads alone, a partial tree by that of
  // every word in it.
  void add_smoothed(const float* similarity, const std::uint32_t* place, const std::uint32_t* tree,
                    std::span<Number> out) {
    if (!partial_) {
      add_to_trees(tree, out, [&](std::size_t k) { return delta_[k] * similarity[place[k]]; });
      return;
    }
    // Rounding must not keep a word from matching itself under a threshold of 1.
    const auto threshold = static_cast<float>(std::min(settings_.threshold, 1 - 1e-5));
    add_to_trees(tree, out, [&](std::size_t k) {
      const float value = similarity[place[k]];
      return delta_[k] *= value * static_cast<float>(value >= threshold);
    });
  }

  // Neighbours in a list are often of one tree, and each would wait for the sum of the one before.
  // So the list is walked in four places at once.
  template <class Value>
  void add_to_trees(const std::uint32_t* tree, std::span<Number> out, Value value) {
    constexpr std::size_t kPlaces = 4;
    const std::size_t stride = size_ / kPlaces;
    for (std::size_t i = 0; i < stride; ++i) {
      for (std::size_t p = 0, k = i; p < kPlaces; ++p, k += stride) out[tree[k]] += value(k);
    }
    for (std::size_t k = kPlaces * stride; k < size_; ++k) out[tree[k]] += value(k);
  }

  bool partial_;
  double stop_;  ///< 1 if a fragment may stop at a child
  const KernelSettings& settings_;
  std::size_t size_ = 0;  ///< column nodes that match the current node
  std::vector<Open> open_;
  std::vector<Bare> bare_;
  std::vector<Number> delta_, ending_, earlier_;
};

}  // namespace syntagma
