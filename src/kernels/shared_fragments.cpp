// The fragments behind the kernel of two trees.
#include <fmt/core.h>

#include <map>

#include "kernels/fragment_kernel.hpp"

namespace syntagma {

std::vector<Fragment> shared_fragments(const Tree& a, const Tree& b, const KernelSettings& settings,
                                       SharedSpace words) {
  FragmentKernel kernel(settings, std::move(words));
  const double scale = kernel.scales({&a, 1})[0] * kernel.scales({&b, 1})[0];
  const Symbols left = kernel.productions(a), right = kernel.productions(b);
  const auto match = [&](Tree::Node x, Tree::Node y) {
    return left[x] == right[y] && !a.children(x).empty();
  };

  // Each matching pair lies in one largest fragment. Parents come first here, and claim theirs.
  std::set<std::pair<Tree::Node, Tree::Node>> claimed;
  std::map<std::string, Fragment> fragments;
  for (Tree::Node x = a.size(); x-- > 0;) {
    for (Tree::Node y = 0; y < b.size(); ++y) {
      if (!match(x, y) || claimed.erase({x, y}) > 0) continue;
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
          claimed.insert({xs[c], ys[c]});
          pairs.push_back({xs[c], ys[c], p, kernel.lambda()});
        }
      }
      std::string text = kernel.text(a, x, expanded);
      if (kernel.smoothed() && a.head_key(x) != b.head_key(y)) {
        text += fmt::format("  {} ~ {}", a.head_key(x), b.head_key(y));
      }
      Fragment& fragment = fragments.try_emplace(text, Fragment{text}).first->second;
      ++fragment.count;
      for (std::size_t p = pairs.size(); p-- > 0;) {
        const Pair& pair = pairs[p];
        fragment.weight += require_finite(scale * pair.delta) *
                           kernel.similarity(a.head_key(pair.x), b.head_key(pair.y));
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
