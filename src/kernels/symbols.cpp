#include "kernels/symbols.hpp"

#include "syntagma/core/hash.hpp"

namespace syntagma {

Symbols label_symbols(const Tree& tree, bool tags_as_leaves) {
  Symbols symbols(tree.size());
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    const bool word = tree.is_word(n);
    symbols[n] = hash_bytes(word && tags_as_leaves ? std::string_view() : tree.label(n), word);
  }
  return symbols;
}

Symbols production_symbols(const Tree& tree, const Symbols& labels) {
  Symbols symbols = labels;
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    for (const Tree::Node child : tree.children(n)) symbols[n] = combine(symbols[n], labels[child]);
  }
  return symbols;
}

Symbols subtree_symbols(const Tree& tree, const Symbols& labels) {
  Symbols symbols = labels;
  for (Tree::Node n = 0; n < tree.size(); ++n) {
    for (const Tree::Node child : tree.children(n))
      symbols[n] = combine(symbols[n], symbols[child]);
  }
  return symbols;
}

}  // namespace syntagma
