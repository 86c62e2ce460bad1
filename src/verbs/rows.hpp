// Row-wise operations that the models share.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "syntagma/core/matrix.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/core/row_selection.hpp"

namespace syntagma {

/// 0, 1, ..., count - 1, in a random order.
std::vector<std::uint32_t> shuffled_rows(std::size_t count, Random& random);

/// a ⊙ b.
Matrix hadamard(Matrix a, const Matrix& b);

/// Row i is the outer product a_i b_iᵀ, flattened.
Matrix row_outer(const Matrix& a, const Matrix& b);

/// The blocks' columns one after another.
Matrix side_by_side(std::span<const Matrix> blocks);

/// m with each row scaled to length `length`; a zero row stays zero.
Matrix unit_rows(Matrix m, float length = 1);

/// Sets each x to exp(βx - shift) and returns the shift, the largest βx, so that none overflows.
double exponentiate(std::span<float> values, double beta);

void scale_values(std::span<float> values, float factor);
void add_to_rows(Matrix& m, std::span<const float> v);
void multiply_rows(Matrix& m, std::span<const float> v);

}  // namespace syntagma
