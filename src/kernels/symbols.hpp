// What kernels compare, as 64-bit hashes for each node of a tree. Hashes need no shared dictionary,
// so any rank can take any block of trees; among a million productions, the chance that two collide
// is 1e-7.
#pragma once

#include <cstdint>
#include <vector>

#include "syntagma/syntax/tree.hpp"

namespace syntagma {

using Symbols = std::vector<std::uint64_t>;

/// A node's label and whether it is a word. With `tags_as_leaves` all words are one symbol.
Symbols label_symbols(const Tree& tree, bool tags_as_leaves);

/// A node's label and its children's, in order.
Symbols production_symbols(const Tree& tree, const Symbols& labels);

/// Everything from a node down.
Symbols subtree_symbols(const Tree& tree, const Symbols& labels);

}  // namespace syntagma
