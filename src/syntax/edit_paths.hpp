// Two ways to find the best matching of two forests' nodes. Both turn a table of the gain of each
// two nodes into the gain of their subtrees when those two are matched. Each forest has one more
// node, above its roots and with no gain, so the entry of those two is the answer.
#pragma once

#include "syntax/edit_gains.hpp"

namespace syntagma {

/// A forest in post-order, read from the left or from the right. Node size() is above the roots.
struct EditOrder {
  EditOrder(const Tree& tree, bool mirrored, EditGains& gains);

  std::uint32_t size() const { return static_cast<std::uint32_t>(labels.size()); }

  std::vector<std::uint32_t> labels;
  std::vector<std::uint32_t> first;     ///< a node's subtree is the nodes from `first` to itself
  std::vector<std::uint32_t> mirror;    ///< its number in the other order
  std::vector<std::uint32_t> keyroots;  ///< the nodes with children that are no first child
  double steps = 0;                     ///< the sum of the sizes of their subtrees
};

/// The columns of the tables of some keyroots side by side, so that a row of all is one loop. Each
/// table's values start above those of the one before, so a running maximum needs no reset.
struct KeyrootColumns {
  /// Takes keyroots from number `begin` on, as many as make a short row.
  KeyrootColumns(const EditOrder& order, std::size_t begin);

  struct Column {
    std::uint32_t node, place;
  };
  std::vector<Column> columns;  ///< with the place of the forest before the node's subtree
  std::vector<Column> parents;  ///< on the keyroots' paths, with the place of their children
  std::vector<Gain> floor;      ///< the row of an empty forest
  std::size_t end;              ///< the first keyroot that is left
};

/// The gains have a row for each node of `a` and the one above, and a column for each such node of
/// `b` and a last one of zeros.
using GainTable = MatrixView<Gain>;

/// Zhang and Shasha (1989), for the keyroots of `b` in `columns`. All take a.steps x b.steps.
void match_along_first_children(const EditOrder& a, const KeyrootColumns& columns, GainTable gains,
                                std::vector<Gain>& scratch);

/// Klein (1998). It takes heavy_path_steps(a) x b.size()^2, whatever the shape of `b`.
void match_along_heavy_paths(const EditOrder& a, const EditOrder& a_mirrored, const EditOrder& b,
                             const EditOrder& b_mirrored, GainTable gains);
double heavy_path_steps(const EditOrder& a);

}  // namespace syntagma
