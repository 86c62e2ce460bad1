// The ordered tree edit distance: the least cost of deleting, inserting and renaming nodes that
// turns one tree or forest into another. Nodes are compared by their labels.
#pragma once

#include <string>
#include <vector>

#include "syntagma/core/error.hpp"
#include "syntagma/core/matrix.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// The cost of renaming `from` as `to`; the way back costs the same unless it is listed too. With
/// an empty `to` it is the cost of deleting `from`, and with an empty `from` of inserting `to`.
struct LabelCost {
  std::string from, to;
  double cost = 1;

  /// Throws InputError if the cost is out of range, or there is no label.
  void check(const Location& where = {}) const;
};

/// Costs count to nine decimal places. None is negative, and none above 1000 but for renaming.
struct EditCosts {
  double insertion = 1, deletion = 1, renaming = 1;
  std::vector<LabelCost> labels;  ///< exceptions to those three

  /// Throws InputError for a cost that is out of range or listed twice.
  void check() const;
  /// Whether each distance is the same both ways.
  bool symmetric() const;
};

/// From each of `rows` to each of `columns`. Trees of n and m nodes take time in n m min(n, m) log
/// at worst. Throws InputError, before any work, if a pair would take over 1e10 steps or 1 GB.
MatrixD edit_distances(Trees rows, Trees columns, const EditCosts& costs = {});

double edit_distance(const Tree& from, const Tree& to, const EditCosts& costs = {});

}  // namespace syntagma
