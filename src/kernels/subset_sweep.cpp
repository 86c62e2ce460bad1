#include "kernels/subset_sweep.hpp"

#include <functional>
#include <utility>

#include "kernels/wide.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

template <class Number>
SYNTAGMA_VECTORIZED void add_dense_counts(std::span<Number> out, double weight,
                                          const float* counts) {
  for (std::size_t t = 0; t < out.size(); ++t) out[t] += weight * counts[t];
}

/// How many of the items are of trees before number `end`. The search has no branch to mispredict.
template <class Item, class TreeOf>
std::size_t count_before(std::span<const Item> items, std::size_t end, TreeOf tree_of) {
  if (items.empty()) return 0;
  std::size_t low = 0;
  for (std::size_t left = items.size(); left > 1; left -= left / 2)
    low += std::invoke(tree_of, items[low + left / 2]) < end ? left / 2 : 0;
  return low + (std::invoke(tree_of, items[low]) < end ? 1 : 0);
}

}  // namespace

SubsetIndex::SubsetIndex(const MatchTrees& trees, std::size_t first, std::size_t last)
    : ColumnNodes{trees.starts[first], Postings(trees.of_trees(trees.symbols, first, last)), true},
      width(last - first),
      edges(trees.of_trees(trees.edges, first, last)),
      tree(nodes.items().size()),
      counts(nodes.lists().size()) {
  struct Place {
    std::uint32_t tree, rank;
  };
  std::vector<Place> places(trees.starts[last] - first_node);
  for (std::size_t t = first; t < last; ++t) {
    for (std::uint32_t n = trees.starts[t]; n < trees.starts[t + 1]; ++n)
      places[n - first_node].tree = static_cast<std::uint32_t>(t - first);
  }

  constexpr std::size_t kDenseShare = 8;
  runs.reserve(tree.size());
  for (std::size_t l = 1; l < counts.size(); ++l) {
    const Postings::List list = nodes.lists()[l];
    const auto first_run = static_cast<std::uint32_t>(runs.size());
    for (std::uint32_t k = 0, p = list.begin; k < list.size; ++k, ++p) {
      Place& place = places[nodes.items()[p]];
      place.rank = k;
      tree[p] = place.tree;
      if (k == 0 || tree[p] != tree[p - 1]) runs.push_back({tree[p], 0});
      ++runs.back().count;
    }
    if (runs.size() - first_run < kDenseShare + width / kDenseShare) {
      counts[l] = {first_run, static_cast<std::uint32_t>(runs.size())};
      continue;
    }
    counts[l].dense = static_cast<std::uint32_t>(dense_counts.size());
    dense_counts.resize(dense_counts.size() + width);
    for (; runs.size() > first_run; runs.pop_back())
      dense_counts[counts[l].dense + runs.back().tree] = runs.back().count;
  }

  edge.reserve(edges.items().size());
  for (const std::uint32_t c : edges.items()) {
    const std::uint32_t p = trees.nodes[first_node + c].parent - first_node;
    edge.push_back({places[p].rank, places[c].rank, places[c].tree});
  }
}

template <class T>
void SubsetRule<T>::start(const Operands& operands, Node& node, Progress& /*progress*/) {
  const Postings::List list = operands.index.nodes.lists()[node.list];
  const MatchTrees::Node& own = operands.rows.nodes[node.number];
  node.matches = list.size;
  if (own.word != MatchTrees::kNone && operands.out.size() < operands.index.width) {
    const auto trees = std::span(operands.index.tree).subspan(list.begin, list.size);
    node.matches =
        static_cast<std::uint32_t>(count_before(trees, operands.out.size(), std::identity()));
  }
  grow_to(node.delta, node.matches + kLineNumbers);
  fill_lines(node.delta.data(), node.matches, own.weight);
}

template <class T>
void SubsetRule<T>::add_child(const Operands& operands, const Node& child, Postings::List edges,
                              bool /*is_last*/, Node& parent, Progress& /*progress*/) {
  const auto list = std::span(operands.index.edge).subspan(edges.begin, edges.size);
  const std::size_t count = operands.out.size() == operands.index.width
                                ? list.size()
                                : count_before(list, operands.out.size(), &Index::Edge::tree);
  const Number offset = stop_ - 1;
  const Number* const below = child.delta.data();
  Number *const delta = parent.delta.data(), *const out = operands.out.data();
  if (operands.rows.nodes[parent.number].word != MatchTrees::kNone) {
    for (const Index::Edge& e : list.first(count)) delta[e.parent] *= stop_ + below[e.child];
    return;
  }
  for_each_interleaved(count, [&](std::size_t k) {
    const Index::Edge e = list[k];
    const Number before = delta[e.parent], gain = before * (offset + below[e.child]);
    delta[e.parent] = before + gain;
    out[e.tree] += gain;
  });
}

template <class T>
void SubsetRule<T>::finish(const Operands& operands, Node& node) {
  const MatchTrees::Node& own = operands.rows.nodes[node.number];
  if (own.word == MatchTrees::kNone) {
    // Most pairs have no matching child. Their equal weights are added by counting, later, and
    // add_child() has added what the children give to the others.
    grow_to(deferred_, operands.index.counts.size());
    if (deferred_[node.list] == 0) deferred_lists_.push_back(node.list);
    deferred_[node.list] += own.weight;
    return;
  }
  // A subset tree is weighed by the similarity of its root's heads alone.
  const std::uint32_t begin = operands.index.nodes.lists()[node.list].begin;
  const std::uint32_t* const tree = operands.index.tree.data() + begin;
  const std::uint32_t* const place = operands.similarities->places() + begin;
  const float* const similarity = operands.similarities->of(node.number);
  const Number* const delta = node.delta.data();
  Number* const out = operands.out.data();
  for_each_interleaved(node.matches,
                       [&](std::size_t k) { out[tree[k]] += delta[k] * similarity[place[k]]; });
}

template <class T>
void SubsetRule<T>::end_row(const Operands& operands) {
  const Index& index = operands.index;
  const std::span<Number> out = operands.out;
  for (const std::uint32_t list : deferred_lists_) {
    const double weight = std::exchange(deferred_[list], 0);
    const Index::Counts counts = index.counts[list];
    if (counts.dense != MatchTrees::kNone)
      add_dense_counts(out, weight, index.dense_counts.data() + counts.dense);
    for (std::uint32_t r = counts.first_run; r < counts.last_run && index.runs[r].tree < out.size();
         ++r)
      out[index.runs[r].tree] += weight * index.runs[r].count;
  }
  deferred_lists_.clear();
}

template class SubsetRule<double>;
template class SubsetRule<Wide>;

}  // namespace syntagma
