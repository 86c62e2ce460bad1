// What the smoothed kernels weigh a pair of matching nodes by.
#pragma once

#include "kernels/matching.hpp"

namespace syntagma {

/// Similarities of the words of matching nodes, from one matrix product for each symbol.
class WordSimilarities {
 public:
  /// Between trees `first` to `last` of `rows` and the trees of `index`.
  WordSimilarities(const MatchTrees& rows, std::size_t first, std::size_t last,
                   const MatchTrees& columns, const ColumnIndex& index, const WordTable& words);

  /// A row node's similarity with the node at position p of the index is of(node)[places()[p]].
  const float* of(std::uint32_t node) const {
    return values_.data() + offsets_[node - first_node_];
  }
  const std::uint32_t* places() const { return places_.data(); }

 private:
  std::uint32_t first_node_;
  std::vector<std::size_t> offsets_;
  std::vector<std::uint32_t> places_;
  std::vector<float> values_;
};

}  // namespace syntagma
