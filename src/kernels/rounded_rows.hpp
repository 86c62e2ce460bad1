// Inner products of blocks of smoothed trees in 16-bit integers, of which AVX-512 multiplies twice
// as many at once as it does floats.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kernels/aligned_vector.hpp"
#include "syntagma/core/matrix.hpp"

namespace syntagma {

struct OuterProduct {
  const float *left, *right;
};

/// Each row is one block, scaled to a length of 32,000 and rounded, so no sum of products leaves 32
/// bits. The standard error of a product is 1.3e-5 of the two rows' lengths multiplied.
class RoundedRows {
 public:
  static constexpr std::size_t kOuterHeight = 80;  ///< the most that a block may have

  /// Whether this CPU has the instructions.
  static bool available();

  /// Rows of zeros, for blocks of up to `width` columns.
  RoundedRows(std::size_t rows, std::size_t width);

  /// To the sum of `terms`. If that is not finite, nor are its products.
  void set(std::size_t row, std::span<const OuterProduct> terms, std::size_t height,
           std::size_t width);

  /// Adds the product of row i and `other`'s row j to sums(i, j). If `other` is this object, only
  /// the lower triangle is right.
  void add_products(const RoundedRows& other, MatrixD& sums) const;

 private:
  std::size_t stride_;
  AlignedVector<std::uint32_t> pairs_;  ///< of 16-bit numbers
  std::vector<double> units_;           ///< what 1 stands for, in each row
  AlignedVector<float> floats_;         ///< a block before it is rounded
  AlignedVector<float> lefts_;          ///< of the terms of one block
};

}  // namespace syntagma
