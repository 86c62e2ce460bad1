// The matrix products that kernels need beyond core/linalg.hpp.
#pragma once

#include <cstdint>
#include <span>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// out(i, j) = <rows[left[i]], rows[right[j]]>.
void products_of_rows(MatrixView<float> out, MatrixView<const float> rows,
                      std::span<const std::uint32_t> left, std::span<const std::uint32_t> right);

/// C += A A^T, in the lower triangle alone and so in half the time.
void add_self_product(MatrixView<float> c, MatrixView<const float> a);

/// Copies a square matrix's lower triangle over its upper one.
void mirror_lower(MatrixD& square);

/// The same for the part of rows `top` to `bottom` that is in columns `left` to `right`. About
/// kMirroredRows rows at a time are quickest.
void mirror_band(MatrixView<double> square, std::size_t top, std::size_t bottom, std::size_t left,
                 std::size_t right);
inline constexpr std::size_t kMirroredRows = 32;

}  // namespace syntagma
