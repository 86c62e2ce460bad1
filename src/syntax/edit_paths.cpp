#include "syntax/edit_paths.hpp"

#include <algorithm>

#include "core/interrupt.hpp"

namespace syntagma {
namespace {

/// Above any sum of gains within the limits on costs and sizes, and small enough for 128 tables.
constexpr Gain kTableStep = Gain{1} << 55;
constexpr std::size_t kRowColumns = 256;

/// Of each node with children, the child with the largest subtree; of a leaf, itself.
std::vector<std::uint32_t> heavy_children(const EditOrder& a) {
  std::vector<std::uint32_t> heavy(a.size() + 1);
  for (std::uint32_t n = 0; n <= a.size(); ++n) {
    heavy[n] = n;
    for (std::uint32_t end = n, most = 0; end > a.first[n]; end = a.first[end - 1]) {
      if (end - a.first[end - 1] <= most) continue;
      most = end - a.first[end - 1];
      heavy[n] = end - 1;
    }
  }
  return heavy;
}

/// The nodes with children that are not a heavy child, in post-order.
std::vector<std::uint32_t> heavy_path_tops(const std::vector<std::uint32_t>& heavy) {
  std::vector<bool> below(heavy.size());
  for (const std::uint32_t child : heavy) below[child] = true;
  std::vector<std::uint32_t> tops;
  for (std::uint32_t n = 0; n < heavy.size(); ++n) {
    if (!below[n]) tops.push_back(n);
  }
  return tops;
}

/// The best gains of one forest of `a`, which grows along a path, against every forest of `b`.
/// Entry (p, q) is for the nodes of `b` that are before p from the right and before q from the
/// left.
class GrowingForest {
 public:
  GrowingForest(const EditOrder& b, GainTable gains)
      : b_(b), gains_(gains), best_(b.size() + 1, b.size() + 1) {}

  /// The forest is the children of `node`: completes the gains of that node.
  void complete(std::uint32_t node) {
    for (std::uint32_t w = 0; w <= b_.size(); ++w) gains_(node, w) += best_(b_.mirror[w], w);
  }

  void add_root(std::uint32_t node) {
    for (std::uint32_t p = 0; p <= b_.size(); ++p) {
      Gain matched = 0;
      for (std::uint32_t w = 0; w < b_.size(); ++w) {
        matched = std::max(matched, b_.mirror[w] < p ? gains_(node, w) : 0);
        best_(p, w + 1) = std::max(best_(p, w + 1), matched);
      }
    }
  }

  /// Adds the nodes from `begin` to `end`, which are whole subtrees, after the forest in the order
  /// that `a` and `b` are both in.
  void add_siblings(const EditOrder& a, std::uint32_t begin, std::uint32_t end, const EditOrder& b,
                    bool mirrored) {
    if (begin == end) return;
    BasicMatrix<Gain> table(end - begin + 1, b.size() + 1);
    for (std::uint32_t p = 0; p <= b.size(); ++p) {
      interruption_point();
      const auto entry = [&](std::size_t q) -> Gain& {
        return mirrored ? best_(q, p) : best_(p, q);
      };
      for (std::size_t q = 0; q <= b.size(); ++q) table(0, q) = entry(q);
      for (std::uint32_t x = begin; x < end; ++x) {
        const auto own = gains_.row(mirrored ? a.mirror[x] : x);
        const auto above = table.row(x - begin), before = table.row(a.first[x] - begin);
        const auto row = table.row(x - begin + 1);
        Gain best = 0;
        for (std::uint32_t w = 0; w < b.size(); ++w) {
          const Gain matched = before[b.first[w]] + own[mirrored ? b.mirror[w] : w];
          best = std::max(best, std::max(above[w + 1], b.mirror[w] < p ? matched : 0));
          row[w + 1] = best;
        }
      }
      for (std::size_t q = 0; q <= b.size(); ++q) entry(q) = table(end - begin, q);
    }
  }

 private:
  const EditOrder& b_;
  GainTable gains_;
  BasicMatrix<Gain> best_;
};

}  // namespace

EditOrder::EditOrder(const Tree& tree, bool mirrored, EditGains& gains)
    : labels(tree.size()), first(tree.size() + 1), mirror(tree.size() + 1, tree.size()) {
  std::vector<std::uint32_t> below(tree.size()), from_right(tree.size());
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    for (const Tree::Node child : tree.children(n)) below[n] += below[child] + 1;
  }
  const auto place = [&](std::span<const Tree::Node> children, std::uint32_t end) {
    for (const Tree::Node child : children) {
      from_right[child] = end - 1;
      end -= below[child] + 1;
    }
  };
  place(tree.roots(), tree.size());
  for (Tree::Node n = tree.size(); n-- > 0;) {
    place(tree.children(n), from_right[n]);
    const std::uint32_t own = mirrored ? from_right[n] : n;
    labels[own] = gains.label(tree.label(n));
    first[own] = own - below[n];
    mirror[own] = mirrored ? n : from_right[n];
  }
  std::vector<bool> seen(first.size());
  for (std::uint32_t n = size() + 1; n-- > 0;) {
    if (first[n] == n || seen[first[n]]) continue;
    seen[first[n]] = true;
    keyroots.push_back(n);
    steps += n - first[n] + 1;
  }
  std::ranges::reverse(keyroots);
}

KeyrootColumns::KeyrootColumns(const EditOrder& order, std::size_t begin) : end(begin) {
  for (Gain level = 0; end < order.keyroots.size() && columns.size() < kRowColumns;
       ++end, level += kTableStep) {
    const std::uint32_t root = order.keyroots[end], first = order.first[root];
    const auto start = static_cast<std::uint32_t>(columns.size());
    columns.push_back({order.size() + 1, start});
    for (std::uint32_t n = first; n <= root; ++n) {
      if (n < root) columns.push_back({n, start + order.first[n] - first});
      if (n > first && order.first[n] == first) parents.push_back({n, start + n - first});
    }
    floor.resize(columns.size(), level);
  }
}

// F(i, j) = max(F(i - 1, j), F(i, j - 1), F(first(i) - 1, first(j) - 1) + gain(i, j))
void match_along_first_children(const EditOrder& a, const KeyrootColumns& columns, GainTable gains,
                                std::vector<Gain>& scratch) {
  const std::size_t width = columns.columns.size();
  const KeyrootColumns::Column* const column = columns.columns.data();
  if (scratch.size() < (a.size() + 1) * width) scratch.resize((a.size() + 1) * width);
  std::ranges::copy(columns.floor, scratch.begin());
  for (const std::uint32_t root : a.keyroots) {
    const std::uint32_t first = a.first[root];
    for (std::uint32_t n = first;; ++n) {
      Gain* const own = gains.row(n).data();
      Gain* const above = scratch.data() + (n - first) * width;
      if (n > first && a.first[n] == first) {
        for (const auto& [node, place] : columns.parents)
          own[node] += above[place] - columns.floor[place];
      }
      if (n == root) break;
      const Gain* const before = scratch.data() + (a.first[n] - first) * width;
      Gain best = 0;
#pragma GCC unroll 4
      for (std::size_t p = 0; p < width; ++p) {
        best = std::max(best, std::max(above[p], before[column[p].place] + own[column[p].node]));
        above[width + p] = best;
      }
    }
  }
}

void match_along_heavy_paths(const EditOrder& a, const EditOrder& a_mirrored, const EditOrder& b,
                             const EditOrder& b_mirrored, GainTable gains) {
  const auto heavy = heavy_children(a);
  for (const std::uint32_t top : heavy_path_tops(heavy)) {
    std::vector<std::uint32_t> path{top};
    while (heavy[path.back()] != path.back()) path.push_back(heavy[path.back()]);
    GrowingForest forest(b, gains);
    for (std::size_t k = path.size() - 1; k-- > 0;) {
      const std::uint32_t node = path[k], child = path[k + 1];
      forest.add_root(child);
      forest.add_siblings(a, child + 1, node, b, false);
      forest.add_siblings(a_mirrored, a.mirror[child] + 1, a.mirror[node], b_mirrored, true);
      forest.complete(node);
    }
  }
}

double heavy_path_steps(const EditOrder& a) {
  double steps = 0;
  for (const std::uint32_t top : heavy_path_tops(heavy_children(a)))
    steps += top - a.first[top] + 1;
  return 2 * steps;  // such a step takes about twice as long as one of Zhang and Shasha's
}

}  // namespace syntagma
