// Distributed smoothed trees as sums of outer products, and their Frobenius products. A plain
// distributed tree is the smoothed one whose words all have the vector (1).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/word_table.hpp"

namespace syntagma {

/// DST(t) = 2^exponent(t) sum_i sigma_i w_i^T, with one term i for each distinct head word. Trees
/// share equal terms, such as that of a "the" which heads nothing but itself. The functions below
/// leave the exponents out.
struct FactoredTrees {
  std::size_t dimensions = 0;
  std::vector<float> sigma;            ///< terms x dimensions
  std::vector<std::uint32_t> word;     ///< of each term, in the WordTable
  std::vector<std::uint32_t> members;  ///< the terms of all trees, end to end
  std::vector<std::size_t> starts{0};
  std::vector<std::int64_t> exponent;  ///< of each tree; 0 unless it is huge

  std::size_t size() const { return exponent.size(); }
  MatrixView<const float> sigmas() const {
    return {sigma.data(), word.size(), dimensions, dimensions};
  }
  std::span<const std::uint32_t> terms(std::size_t tree) const {
    return {members.data() + starts[tree], members.data() + starts[tree + 1]};
  }
};

/// Adds `scale` times a block of one tree's dense matrix, from (top, left) on, to `out`.
void add_dense_block(const FactoredTrees& trees, std::size_t tree, const WordTable& words,
                     std::size_t top, std::size_t left, float scale, MatrixView<float> out);

/// Of trees i and j.
double frobenius_product(const FactoredTrees& trees, std::size_t i, std::size_t j,
                         const WordTable& words);

/// The products of all trees of `rows` with all of `columns`, in three ways. If both are the same
/// object, only the lower triangle is right.
struct DistributedTile {
  const FactoredTrees &rows, &columns;
  const WordTable& words;

  bool symmetric() const { return &rows == &columns; }

  /// Multiplies terms with terms, which suits short texts and long word vectors.
  MatrixD factored() const;
  /// Expands the trees, a block of each at a time, and multiplies those.
  MatrixD dense() const;
  /// The same in 16-bit integers, in half the time. It needs large trees, and a CPU that has them.
  MatrixD rounded() const;
  bool can_round() const;

  /// The multiply-adds in the matrix products of each way.
  double factored_operations() const;
  double dense_operations() const;

  /// By the quickest way.
  MatrixD products() const;
};

}  // namespace syntagma
