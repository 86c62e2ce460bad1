#include "kernels/matching.hpp"

#include <algorithm>

#include "kernels/symbols.hpp"
#include "syntagma/core/hash.hpp"

namespace syntagma {
namespace {

/// Smoothed partial trees let any two words of one class match. Function words are one class in a
/// key, and several in KeLP's labels.
std::uint64_t class_symbol(const Tree& tree, Tree::Node word, bool as_kelp) {
  const bool as_labelled = as_kelp && tree.label(word).find("::") != std::string::npos;
  const std::string_view key = as_labelled ? tree.label(word) : tree.head_key(word);
  const std::size_t mark = key.rfind("::");
  return hash_bytes(mark == std::string_view::npos ? "" : key.substr(mark), 2);
}

Symbols match_symbols(const Tree& tree, FragmentKind kind, const KernelSettings& settings,
                      bool smoothed) {
  Symbols symbols = label_symbols(tree, settings.tags_as_leaves);
  if (kind == FragmentKind::subset) symbols = production_symbols(tree, symbols);
  if (kind == FragmentKind::subtree) symbols = subtree_symbols(tree, symbols);
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    if (kind == FragmentKind::partial) {
      if (smoothed && tree.is_word(n)) symbols[n] = class_symbol(tree, n, settings.as_kelp);
    } else if (tree.children(n).empty() && (smoothed || !settings.as_kelp)) {
      symbols[n] = 0;
    }
  }
  return symbols;
}

}  // namespace

MatchTrees::MatchTrees(Trees trees, FragmentKind kind, const KernelSettings& settings,
                       WordTable* words)
    : starts{0} {
  for (const Tree& tree : trees) starts.push_back(starts.back() + tree.size());
  nodes.resize(starts.back());
  edges.resize(starts.back());
  symbols.reserve(starts.back());
  const bool partial = kind == FragmentKind::partial;
  // KeLP's subtrees match by production, and pass over children whose productions differ.
  if (kind == FragmentKind::subtree && settings.as_kelp) kind = FragmentKind::subset;
  const double lambda = settings.lambda;

  for (const Tree& tree : trees) {
    const auto start = static_cast<std::uint32_t>(symbols.size());
    const Symbols own = match_symbols(tree, kind, settings, words != nullptr);
    symbols.insert(symbols.end(), own.begin(), own.end());
    std::size_t open = 0, most = 0;
    for (Tree::Node n = 0; n < tree.size(); ++n) {
      const auto children = tree.children(n);
      Node& node = nodes[start + n];
      node.children = static_cast<std::uint32_t>(children.size());
      node.weight = !partial ? lambda
                             : settings.mu * lambda * lambda *
                                   (children.empty() ? settings.terminal_factor : 1);
      if (words != nullptr && (partial ? tree.is_word(n) : own[n] != 0)) {
        node.word = words->add_head(tree, n);
      }
      for (std::uint32_t place = 0; place < children.size(); ++place) {
        const Tree::Node c = children[place];
        Node& child = nodes[start + c];
        child.parent = start + n;
        child.place = place;
        if (partial) {
          edges[start + c] = combine(own[n], own[c]);
        } else if (child.children > 0 && kind == FragmentKind::subset) {
          edges[start + c] = combine(own[n] + place, own[c]);
        } else if (child.children > 0) {
          node.weight *= child.weight;
        }
      }
      open = open + 1 - children.size();
      most = std::max(most, open);
    }
    wide.push_back(most > kWideOpen);
    most_open = std::max(most_open, most);
  }
}

}  // namespace syntagma
