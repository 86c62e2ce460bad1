#include "collections/indexed_features.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "kernels/symbols.hpp"
#include "kernels/wl_labels.hpp"
#include "syntagma/core/hash.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

// Two nodes with one production share a fragment of weight lambda, and one of lambda^2 for each
// child whose productions agree too. If their whole subtrees are equal, they share all the rest.
void add_subset_features(const Tree& tree, const KernelSettings& kernel, FeatureIndexer& indexer) {
  constexpr double kMostDelta = 1e100;
  const Symbols labels = label_symbols(tree, kernel.tags_as_leaves);
  const Symbols productions = production_symbols(tree, labels),
                subtrees = subtree_symbols(tree, labels);
  const double lambda = kernel.lambda;
  FeatureKeys keys;
  std::vector<double> weights, delta(tree.size());
  const auto add = [&](std::uint64_t key, double weight) {
    keys.push_back(key);
    weights.push_back(weight);
  };
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    const auto children = tree.children(n);
    if (children.empty()) continue;
    add(productions[n], lambda);
    double counted = delta[n] = lambda;
    for (std::size_t place = 0; place < children.size(); ++place) {
      if (tree.children(children[place]).empty()) continue;
      add(combine(productions[n] + place + 1, productions[children[place]]), lambda * lambda);
      counted += lambda * lambda;
      delta[n] = std::min(kMostDelta, delta[n] * (1 + delta[children[place]]));
    }
    if (delta[n] > counted * (1 + 1e-9)) add(mix(subtrees[n]), delta[n] - counted);
  }
  indexer.add(keys, weights);
}

}  // namespace

bool index_is_exact(const KernelSettings& kernel) {
  const std::string kind = lower_case(kernel.kind);
  if (kind == "wl" || (kind == "tk" && !kernel.as_kelp)) return kind == "wl";
  throw InputError(
      fmt::format("the kernel {}{} has no index", kernel.kind, kernel.as_kelp ? " as in KeLP" : ""),
      "use tk or wl, or search without an index");
}

void add_indexed_features(const Tree& tree, const KernelSettings& kernel, FeatureIndexer& indexer) {
  if (!index_is_exact(kernel)) return add_subset_features(tree, kernel, indexer);
  indexer.add(wl_labels(tree, kernel));
}

// Each node is its number of children, "w" if it is a word or else "n", its label and a NUL.
std::string tree_skeleton(const Tree& tree) {
  std::string bytes;
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    bytes += std::to_string(tree.children(n).size());
    bytes += tree.is_word(n) ? 'w' : 'n';
    bytes += tree.label(n);
    bytes += '\0';
  }
  return bytes;
}

Tree tree_of_skeleton(std::string_view bytes) {
  Tree tree;
  tree.reserve(bytes.size() / 5);
  while (!bytes.empty()) {
    const std::string_view node = bytes.substr(0, bytes.find('\0'));
    const std::size_t mark = node.find_first_of("wn");
    std::size_t children = 0;
    std::from_chars(node.data(), node.data() + node.size(), children);
    if (node.at(mark) == 'w') {
      tree.add_word(std::string(node.substr(mark + 1)), {}, children);
    } else {
      tree.add_node(std::string(node.substr(mark + 1)), children, 0);
    }
    bytes = bytes.substr(node.size() + 1);
  }
  return tree;
}

}  // namespace syntagma
