#include "kernels/folds.hpp"

#include <algorithm>

#include "kernels/hash_table.hpp"
#include "kernels/symbols.hpp"
#include "syntagma/core/hash.hpp"

namespace syntagma {

FoldedTrees::FoldedTrees(std::span<const Tree* const> list, bool tags_as_leaves, WordTable& words) {
  HashTable<std::uint32_t> numbers;
  const auto number_of = [&](const TreeFold& fold) {
    const std::uint32_t number =
        numbers.emplace(fold.symbol, static_cast<std::uint32_t>(folds.size()));
    if (number < folds.size()) return number;
    folds.push_back(fold);
    if (fold.is_leaf()) return number;
    ++folds[fold.prefix].lefts;
    TreeFold& child = folds[fold.child];
    if (child.rights++ == 0 && !child.is_leaf()) ++folds[child.label].rights;
    return number;
  };

  HashTable<std::size_t> firsts;
  std::vector<std::uint32_t> fold_of;
  for (const Tree* tree : list) {
    const Symbols labels = label_symbols(*tree, tags_as_leaves);
    std::vector<FoldedTree::Node> nodes;
    std::uint64_t name = 1;
    fold_of.clear();
    for (Tree::Node n = 0; n < tree->size(); ++n) {
      const std::uint32_t label = number_of({labels[n]});
      std::uint32_t fold = label;
      for (const Tree::Node c : tree->children(n)) {
        const std::uint32_t child = fold_of[c];
        fold = number_of({combine(folds[fold].symbol, child), label, fold, child});
      }
      fold_of.push_back(fold);
      if (fold == label) continue;
      nodes.push_back({words.add_head(*tree, n), fold});
      name = combine(combine(name, nodes.back().word), fold);
    }

    const std::size_t first = firsts.emplace(name, trees.size());
    if (first < trees.size()) nodes.clear();
    std::ranges::stable_sort(nodes, {}, &FoldedTree::Node::word);
    for (const FoldedTree::Node& node : nodes) ++folds[node.fold].sums;
    trees.push_back({std::move(nodes), first, folds.size()});
  }
}

}  // namespace syntagma
