// The kernels by their definitions, slowly.
#pragma once

#include <cmath>
#include <map>
#include <memory>

#include "support/random_trees.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/kernels/kernel.hpp"

namespace syntagma::test {

/// Vectors for all the words of random_trees(), not of unit length.
inline std::shared_ptr<const Space> random_space() {
  const std::vector<std::string> keys{"w0::n", "w1::n", "w2::n", "w0::v", "w1::v", "w2::v"};
  return std::make_shared<Space>(Space{StringIndex(keys), random_matrix(keys.size(), 4, 7)});
}

struct PlainKernel {
  KernelSettings settings;
  std::shared_ptr<const Space> space;

  double operator()(const Tree& a, const Tree& b) const {
    double sum = 0;
    for (Tree::Node x = 0; x < a.size(); ++x) {
      for (Tree::Node y = 0; y < b.size(); ++y) sum += term(a, x, b, y);
    }
    return sum;
  }

  double similarity(const std::string& x, const std::string& y) const {
    if (settings.kind == "tk" || settings.kind == "subtree") return 1;
    return cosine(space->find(x), space->find(y)) + (settings.kind == "stk+1" ? 1 : 0);
  }

 private:
  using Node = Tree::Node;

  double term(const Tree& a, Node x, const Tree& b, Node y) const {
    if (settings.kind.ends_with("partial")) return partial(a, x, b, y);
    const double delta = subset(a, x, b, y);
    return delta == 0 ? 0 : delta * similarity(a.head_key(x), b.head_key(y));
  }

  bool same_label(const Tree& a, Node x, const Tree& b, Node y) const {
    return (settings.tags_as_leaves && a.is_word(x) && b.is_word(y)) || a.label(x) == b.label(y);
  }

  double subset(const Tree& a, Node x, const Tree& b, Node y) const {
    const auto xs = a.children(x), ys = b.children(y);
    if (xs.empty() || xs.size() != ys.size() || !same_label(a, x, b, y)) return 0;
    double delta = settings.lambda;
    for (std::size_t i = 0; i < xs.size(); ++i) {
      if (!same_label(a, xs[i], b, ys[i])) return 0;
      if (a.is_word(xs[i])) continue;
      delta *= (settings.kind == "subtree" ? 0 : 1) + subset(a, xs[i], b, ys[i]);
    }
    return delta;
  }

  double partial(const Tree& a, Node x, const Tree& b, Node y) const {
    double match = same_label(a, x, b, y) ? 1 : 0;
    if (settings.kind == "smoothed-partial" && a.is_word(x) && b.is_word(y)) {
      match = a.head_key(x).back() == b.head_key(y).back()
                  ? similarity(a.head_key(x), b.head_key(y))
                  : 0;
      if (match < settings.threshold) match = 0;
    }
    if (match == 0) return 0;
    const auto xs = a.children(x), ys = b.children(y);
    const double alone = settings.lambda * settings.lambda;
    if (xs.empty() || ys.empty()) return match * settings.mu * alone * settings.terminal_factor;
    return match * settings.mu * (alone + sequences(a, xs, b, ys, 1));
  }

  /// Over all pairs of equally long subsequences; `skip` weighs a child skipped before the first.
  double sequences(const Tree& a, std::span<const Node> xs, const Tree& b, std::span<const Node> ys,
                   double skip) const {
    double sum = 0;
    for (std::size_t i = 0; i < xs.size(); ++i) {
      for (std::size_t j = 0; j < ys.size(); ++j) {
        const double delta = partial(a, xs[i], b, ys[j]);
        if (delta == 0) continue;
        sum += std::pow(skip, static_cast<double>(i + j)) * delta *
               (1 + sequences(a, xs.subspan(i + 1), b, ys.subspan(j + 1), settings.lambda));
      }
    }
    return sum;
  }
};

/// Every subset tree rooted at a node, in brackets, with its number of productions.
inline std::map<std::string, int> enumerate_fragments(const Tree& tree, Tree::Node node) {
  if (tree.is_word(node)) return {};
  std::map<std::string, int> prefixes{{"(" + tree.label(node), 1}};
  for (const Tree::Node child : tree.children(node)) {
    auto choices = enumerate_fragments(tree, child);
    choices[tree.is_word(child) ? tree.label(child) : "(" + tree.label(child) + ")"] = 0;
    std::map<std::string, int> longer;
    for (const auto& [prefix, size] : prefixes) {
      for (const auto& [choice, more] : choices) longer[prefix + " " + choice] = size + more;
    }
    prefixes = std::move(longer);
  }
  std::map<std::string, int> fragments;
  for (const auto& [prefix, size] : prefixes) fragments[prefix + ")"] = size;
  return fragments;
}

}  // namespace syntagma::test
