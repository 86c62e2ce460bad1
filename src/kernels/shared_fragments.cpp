// The fragments behind the kernel of two trees.
#include <fmt/core.h>

#include <map>

#include "kernels/fragment_kernel.hpp"

namespace syntagma {
namespace {

/// The work is in the square of a tree's equal nodes. These take some seconds and 300 MB.
constexpr std::size_t kMostMatchingPairs = 10'000'000, kMostListedBytes = 200'000'000;

std::size_t count_matching_pairs(const Tree& a, const Symbols& left, const Symbols& right) {
  std::map<std::uint64_t, std::size_t> in_right;
  for (const std::uint64_t production : right) ++in_right[production];
  std::size_t pairs = 0;
  for (Tree::Node x = 0; x < a.size(); ++x) pairs += a.children(x).empty() ? 0 : in_right[left[x]];
  return pairs;
}

/// Each node's parent and its place there; for a root, the place is SIZE_MAX.
std::vector<std::pair<Tree::Node, std::size_t>> parents_of(const Tree& tree) {
  std::vector<std::pair<Tree::Node, std::size_t>> parents(tree.size(), {0, SIZE_MAX});
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    for (std::size_t c = 0; c < tree.children(n).size(); ++c) parents[tree.children(n)[c]] = {n, c};
  }
  return parents;
}

InputError too_many_fragments(const Tree& a, const Tree& b) {
  return {
      fmt::format("{} and {} share too many fragments to list", describe_tree(a), describe_tree(b)),
      "split their texts into sentences"};
}

}  // namespace

std::vector<Fragment> shared_fragments(const Tree& a, const Tree& b, const KernelSettings& settings,
                                       SharedSpace words) {
  FragmentKernel kernel(settings, std::move(words));
  const Symbols left = kernel.productions(a), right = kernel.productions(b);
  if (count_matching_pairs(a, left, right) > kMostMatchingPairs) throw too_many_fragments(a, b);
  const double scale = kernel.scales({&a, 1})[0] * kernel.scales({&b, 1})[0];
  const auto match = [&](Tree::Node x, Tree::Node y) {
    return left[x] == right[y] && !a.children(x).empty();
  };

  // Each matching pair lies in one largest fragment, which may begin at the pair's parents.
  const auto above_a = parents_of(a), above_b = parents_of(b);
  const auto begins_higher = [&](Tree::Node x, Tree::Node y) {
    return above_a[x].second != SIZE_MAX && above_a[x].second == above_b[y].second &&
           match(above_a[x].first, above_b[y].first);
  };
  std::size_t listed_bytes = 0;
  std::map<std::string, Fragment> fragments;
  for (Tree::Node x = a.size(); x-- > 0;) {
    for (Tree::Node y = 0; y < b.size(); ++y) {
      if (!match(x, y) || begins_higher(x, y)) continue;
      struct Pair {
        Tree::Node x, y;
        std::size_t parent;
        double delta;
      };
      std::vector<Pair> pairs{{x, y, 0, kernel.lambda()}};
      std::set<Tree::Node> expanded;
      for (std::size_t p = 0; p < pairs.size(); ++p) {
        expanded.insert(pairs[p].x);
        const auto xs = a.children(pairs[p].x), ys = b.children(pairs[p].y);
        for (std::size_t c = 0; c < xs.size(); ++c) {
          if (!match(xs[c], ys[c])) continue;
          pairs.push_back({xs[c], ys[c], p, kernel.lambda()});
        }
      }
      std::string text = kernel.text(a, x, expanded);
      if (kernel.smoothed() && a.head_key(x) != b.head_key(y)) {
        text += fmt::format("  {} ~ {}", a.head_key(x), b.head_key(y));
      }
      Fragment& fragment = fragments.try_emplace(text, Fragment{text}).first->second;
      if (fragment.count++ == 0) listed_bytes += 2 * (text.size() + sizeof fragment);
      if (listed_bytes > kMostListedBytes) throw too_many_fragments(a, b);
      for (std::size_t p = pairs.size(); p-- > 0;) {
        const Pair& pair = pairs[p];
        fragment.weight +=
            require_finite(scale * pair.delta) * kernel.similarity(a, pair.x, b, pair.y);
        if (p > 0) pairs[pair.parent].delta *= 1 + pair.delta;
      }
    }
  }
  std::vector<Fragment> sorted;
  for (auto& [text, fragment] : fragments) sorted.push_back(std::move(fragment));
  sort_by_weight(sorted);
  return sorted;
}

}  // namespace syntagma
