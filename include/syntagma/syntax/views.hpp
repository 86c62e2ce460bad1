// What a kernel sees of an example's trees. A view keeps the vectors of the words that it keeps.
#pragma once

#include <array>

#include "syntagma/formats/entity_marks.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

enum class TreeView {
  whole,
  path,      ///< the dependency path between two entities, whose heads are tagged E1 and E2
  between,   ///< the words from one entity to the other, with the same tags
  entities,  ///< all words, with the same tags
  shared,    ///< all words; the content words that both texts of a pair have are marked REL-
};

inline bool reads_entities(TreeView view) {
  return view != TreeView::whole && view != TreeView::shared;
}

/// Places in Tree::words(), in the order of the text. All are empty if the tree has no words.
struct RelationWords {
  std::array<std::vector<std::uint32_t>, 2> entities;
  std::vector<std::uint32_t> heads;    ///< of the two entities
  std::vector<std::uint32_t> path;     ///< from one head to the other, with both
  std::vector<std::uint32_t> between;  ///< strictly between the entities
};

/// `tree` is a parse of the text. A word depends on the head of the lowest node above it that has
/// another head, so constituents serve as well as dependencies.
RelationWords find_relation(const Tree& tree, const MarkedText& text);

/// The view of each tree. `shared` takes pairs, as a, b, a, b. Views of entities take a text for
/// each tree.
std::vector<Tree> view_trees(TreeView view, Trees trees, std::span<const MarkedText> texts);

}  // namespace syntagma
