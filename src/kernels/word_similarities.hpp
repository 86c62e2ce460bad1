// What the smoothed kernels weigh a pair of matching nodes by.
#pragma once

#include <memory_resource>

#include "kernels/matching.hpp"

namespace syntagma {

/// Similarities of the words of matching nodes, from one matrix product for each symbol. If that
/// would be too large, it is made a strip of rows at a time.
class WordSimilarities {
 public:
  /// Between trees `first` to `last` of `rows` and the trees of `index`. If `rows` and `columns`
  /// are one object and the index is by tree, a tree is not compared with later ones.
  WordSimilarities(const MatchTrees& rows, std::size_t first, std::size_t last,
                   const MatchTrees& columns, const ColumnNodes& index, const WordTable& words);

  /// A row node's similarity with the node at position p of the index is of(node)[places()[p]].
  /// The pointer holds until the next call.
  const float* of(std::uint32_t node) const {
    if (!strips_.empty() && strip_of_[node - first_node_] != MatchTrees::kNone)
      return from_strip(node);
    return rows_[node - first_node_];
  }
  const std::uint32_t* places() const { return places_.data(); }

 private:
  /// The nodes of one symbol.
  struct Strips {
    std::vector<std::uint32_t> row_words;  ///< of each row node
    Matrix column_vectors;                 ///< of the distinct words of the column nodes
    mutable std::size_t first_held = SIZE_MAX;
    mutable Matrix held;
  };

  const float* from_strip(std::uint32_t node) const;

  const WordTable& words_;
  std::uint32_t first_node_;
  std::vector<const float*> rows_;  ///< by row node, in `values_`
  std::vector<std::uint32_t> places_;
  std::pmr::monotonic_buffer_resource values_;
  std::vector<Strips> strips_;
  /// By row node, its strips and its place in their `row_words`; empty if there are no strips.
  std::vector<std::uint32_t> strip_of_, place_in_strips_;
};

}  // namespace syntagma
