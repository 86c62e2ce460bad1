#include "kernels/partial_sweep.hpp"

#include <numeric>
#include <type_traits>

#include "kernels/wide.hpp"
#include "syntagma/core/hash.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

constexpr std::uint32_t kSlotLanes = PartialIndex::kLanes;

template <class Number>
SYNTAGMA_VECTORIZED void add_deltas(Number* sums, const Number* delta, std::size_t count) {
  for (std::size_t line = 0; line < count; line += kLineNumbers) {
#pragma omp simd
    for (std::size_t k = 0; k < kLineNumbers; ++k) sums[line + k] += delta[line + k];
  }
}

/// One row child against all the children of a list's nodes.
template <class Number>
struct ChildStep {
  std::span<const std::uint32_t> widths;
  std::size_t nodes;
  Number *below, *earlier, *delta;
  Number lambda, mu, decay;
};

/// Adds the sequences that end at this child to Delta, moves P on to the next child, and leaves
/// `below` zero. Unless the node has `Begun`, P is zero.
template <bool Begun, class Number>
SYNTAGMA_VECTORIZED void extend_sequences(const ChildStep<Number>& step) {
  Number *below = step.below, *earlier = step.earlier, *delta = step.delta;
  const Number lambda = step.lambda, mu = step.mu, decay = step.decay;
  for (std::size_t g = 0; g < step.widths.size(); ++g, delta += kSlotLanes) {
    // Idle lanes cost nothing in a vector register.
    const std::size_t lanes = std::is_same_v<Number, double>
                                  ? kSlotLanes
                                  : std::min<std::size_t>(kSlotLanes, step.nodes - g * kSlotLanes);
    Number carried[kSlotLanes] = {}, sum[kSlotLanes] = {};
    for (std::uint32_t j = step.widths[g]; j > 0; --j, below += kSlotLanes, earlier += kSlotLanes) {
#pragma omp simd
      for (std::size_t k = 0; k < lanes; ++k) {
        Number ending = below[k], next = carried[k];
        if constexpr (Begun) {
          const Number before = decay * earlier[k];
          ending += ending * before;
          next += lambda * before;
        }
        earlier[k] = next;
        below[k] = 0;
        sum[k] += ending;
        carried[k] = lambda * carried[k] + ending;
      }
    }
#pragma omp simd
    for (std::size_t k = 0; k < lanes; ++k) delta[k] += mu * sum[k];
  }
}

}  // namespace

/// Nodes count from the index's first.
struct PartialIndex::Distinct {
  Distinct(const MatchTrees& trees, std::size_t first, std::size_t last)
      : same(trees.starts[last] - trees.starts[first]), rank(same.size()), slot(same.size()) {
    const std::uint32_t first_node = trees.starts[first];
    const MatchTrees::Node* const own = trees.nodes.data() + first_node;
    std::vector<std::uint64_t> below(same.size());
    HashTable<std::uint32_t> firsts;
    std::vector<std::uint32_t> fewer;  // by number of children
    for (std::uint32_t n = 0; n < same.size(); ++n) {
      const std::uint64_t shape = combine(below[n] + own[n].word, trees.symbols[first_node + n]);
      same[n] = firsts.emplace(shape, n);
      if (own[n].parent != MatchTrees::kNone)
        below[own[n].parent - first_node] = mix(below[own[n].parent - first_node] + shape);
      if (same[n] != n) continue;
      grow_to(fewer, own[n].children + 1);
      ++fewer[own[n].children];
    }
    std::partial_sum(fewer.begin(), fewer.end(), fewer.begin());
    order.resize(fewer.empty() ? 0 : fewer.back());
    for (std::uint32_t n = 0; n < same.size(); ++n) {
      if (same[n] == n) order[order.size() - fewer[own[n].children]--] = n;
    }
  }

  std::vector<std::uint32_t> same;   ///< by node: the first with an equal subtree
  std::vector<std::uint32_t> order;  ///< those firsts, from most children to fewest
  /// By such a first: its place in its list, and the slot of its first child.
  std::vector<std::uint32_t> rank, slot;
};

PartialIndex::PartialIndex(const MatchTrees& trees, std::size_t first, std::size_t last)
    : PartialIndex(trees, first, last, Distinct(trees, first, last)) {}

/// Sets `parents`, `starts`, `widths` and `uses`, and returns the edges in the order of their
/// slots.
Postings PartialIndex::lay_out(const MatchTrees& trees, std::size_t first, std::size_t last,
                               Distinct& distinct) {
  const MatchTrees::Node* const own = trees.nodes.data() + first_node;
  const std::size_t count = distinct.same.size();
  std::vector<std::uint32_t> list_of(count);
  parents.resize(nodes.lists().size());
  starts.reserve(nodes.lists().size() + 1);
  std::uint32_t lines = 0, sums = 0;
  for (std::uint32_t l = 0; l < nodes.lists().size(); ++l) {
    const Postings::List list = nodes.lists()[l];
    starts.push_back({static_cast<std::uint32_t>(widths.size()), lines, sums});
    sums += (list.size + kLanes - 1) / kLanes * kLanes;
    for (std::uint32_t k = 0, line = 0; k < list.size; ++k) {
      const std::uint32_t n = nodes.items()[list.begin + k];
      if (k % kLanes == 0 && own[n].children > 0) {
        line = lines - starts.back().line;
        lines += widths.emplace_back(own[n].children);
      }
      parents[l] += own[n].children > 0 ? 1 : 0;
      list_of[n] = l;
      distinct.rank[n] = k;
      distinct.slot[n] = line * kLanes + k % kLanes;
    }
  }
  starts.push_back({static_cast<std::uint32_t>(widths.size()), lines, sums});

  std::vector<Use> by_tree;  // for now with a node as its place
  by_tree.reserve(count);
  std::vector<std::uint32_t> last_use(count, MatchTrees::kNone);
  for (std::uint32_t t = 0, n = 0; t < last - first; ++t) {
    for (; first_node + n < trees.starts[first + t + 1]; ++n) {
      std::uint32_t& use = last_use[distinct.same[n]];
      if (use == MatchTrees::kNone || by_tree[use].tree != t) {
        use = static_cast<std::uint32_t>(by_tree.size());
        by_tree.push_back({distinct.same[n], t, 0});
        ++starts[list_of[distinct.same[n]]].use;
      }
      ++by_tree[use].count;
    }
  }
  for (std::size_t l = 1; l < starts.size(); ++l) starts[l].use += starts[l - 1].use;
  uses.resize(by_tree.size());
  for (const auto& [n, tree, times] : by_tree) {
    const std::uint32_t l = list_of[n];
    uses[--starts[l].use] = {distinct.rank[n], tree, times};
  }

  std::vector<std::uint32_t> children(std::size_t{lines} * kLanes, MatchTrees::kNone);
  for (std::uint32_t c = 0; c < count; ++c) {
    const std::uint32_t p = own[c].parent - first_node;
    if (own[c].parent != MatchTrees::kNone && distinct.same[p] == p)
      children[(starts[list_of[p]].line + own[c].place) * kLanes + distinct.slot[p]] = c;
  }
  std::erase(children, MatchTrees::kNone);
  return {trees.of_trees(trees.edges, first, last), children};
}

PartialIndex::PartialIndex(const MatchTrees& trees, std::size_t first, std::size_t last,
                           Distinct distinct)
    : ColumnNodes{trees.starts[first],
                  Postings(trees.of_trees(trees.symbols, first, last), distinct.order), false},
      edges(lay_out(trees, first, last, distinct)) {
  edge.reserve(edges.items().size());
  for (const std::uint32_t c : edges.items()) {
    const MatchTrees::Node& child = trees.nodes[first_node + c];
    const std::uint32_t p = child.parent - first_node;
    edge.push_back({distinct.rank[p], distinct.rank[distinct.same[c]],
                    distinct.slot[p] + child.place * kLanes});
  }
}

template <class T>
void PartialRule<T>::start(const Operands& operands, Node& node, Progress& progress) {
  const Postings::List list = operands.index.nodes.lists()[node.list];
  const MatchTrees::Node& own = operands.rows.nodes[node.number];
  node.matches = list.size;
  grow_to(node.delta, list.size + kSlotLanes);
  fill_lines(node.delta.data(), list.size, own.weight);
  const std::uint32_t parents = operands.index.parents[node.list];
  if (own.children > 0)
    std::fill_n(node.delta.begin() + parents, list.size - parents,
                own.weight * settings_.terminal_factor);
  progress.begun = false;
}

template <class T>
void PartialRule<T>::add_child(const Operands& operands, const Node& child, Postings::List edges,
                               bool is_last, Node& parent, Progress& progress) {
  const Index& index = operands.index;
  const auto list = std::span(index.edge).subspan(edges.begin, edges.size);
  const Number lambda = settings_.lambda, mu = settings_.mu, decay = progress.decay;
  const Number* const of_child = child.delta.data();
  Number* const delta = parent.delta.data();
  if (list.empty()) {
    progress.decay *= lambda;
  } else if (!is_last) {
    const Index::Starts begin = index.starts[parent.list], end = index.starts[parent.list + 1];
    grow_to(below_, std::size_t{end.line - begin.line} * kSlotLanes);
    grow_to(progress.earlier, std::size_t{end.line - begin.line} * kSlotLanes);
    Number* const below = below_.data();
#pragma GCC unroll 4
    for (const Index::Edge& e : list) below[e.slot] = of_child[e.child];
    const auto widths = std::span(index.widths).subspan(begin.group, end.group - begin.group);
    const ChildStep<Number> step{widths, parent.matches, below, progress.earlier.data(),
                                 delta,  lambda,         mu,    decay};
    progress.begun ? extend_sequences<true>(step) : extend_sequences<false>(step);
    progress.begun = true;
    progress.decay = 1;
  } else if (progress.begun) {
    const Number* const earlier = progress.earlier.data();
    const Number gain = mu * decay;
    for (const Index::Edge& e : list)
      delta[e.parent] += of_child[e.child] * (mu + gain * earlier[e.slot]);
  } else {
    for (const Index::Edge& e : list) delta[e.parent] += mu * of_child[e.child];
  }
}

template <class T>
void PartialRule<T>::finish(const Operands& operands, Node& node) {
  const Index& index = operands.index;
  if (operands.rows.nodes[node.number].word != MatchTrees::kNone) {
    // A partial tree is weighed by the similarity of every word in it. Rounding must not keep a
    // word from matching itself under a threshold of 1.
    const auto threshold = static_cast<float>(std::min(settings_.threshold, 1 - 1e-5));
    const std::uint32_t* const place =
        operands.similarities->places() + index.nodes.lists()[node.list].begin;
    const float* const similarity = operands.similarities->of(node.number);
    for (std::size_t k = 0; k < node.matches; ++k) {
      const float value = similarity[place[k]];
      node.delta[k] *= value * static_cast<float>(value >= threshold);
    }
  }
  grow_to(sums_, index.starts.back().sum);
  grow_to(is_summed_, index.starts.size());
  if (!is_summed_[node.list]) summed_lists_.push_back(node.list);
  is_summed_[node.list] = true;
  add_deltas(sums_.data() + index.starts[node.list].sum, node.delta.data(), node.matches);
}

template <class T>
void PartialRule<T>::end_row(const Operands& operands) {
  const Index& index = operands.index;
  Number* const out = operands.out.data();
  for (const std::uint32_t l : summed_lists_) {
    Number* const sums = sums_.data() + index.starts[l].sum;
    const Index::Use* const uses = index.uses.data() + index.starts[l].use;
    for_each_interleaved(index.starts[l + 1].use - index.starts[l].use, [&](std::size_t k) {
      out[uses[k].tree] += sums[uses[k].place] * uses[k].count;
    });
    fill_lines(sums, index.nodes.lists()[l].size, 0);
    is_summed_[l] = false;
  }
  summed_lists_.clear();
}

template class PartialRule<double>;
template class PartialRule<Wide>;

}  // namespace syntagma
