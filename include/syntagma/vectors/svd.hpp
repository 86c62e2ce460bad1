// The leading singular values and right singular vectors of a tall sparse matrix.
#pragma once

#include "syntagma/vectors/sparse.hpp"

namespace syntagma {

/// A ≈ U Σ Vᵀ, without U: project_rows(A, basis) is UΣ, for rows of A and for new rows alike.
struct TruncatedSvd {
  std::vector<double> singular_values;  ///< falling; 0 beyond the rank of A
  Matrix basis;  ///< Vᵀ: a unit row for each value, or zeros where that is 0
};

/// By a randomized block Krylov method, which grows until each vector v with value σ has
/// |AᵀAv − σ²v| ≤ tolerance σ². A is the `blocks` one above another. Values under a thousandth of
/// the first are lost in single precision, and count as 0. Memory is about 4 k `columns` floats.
TruncatedSvd truncated_svd(std::span<const SparseWeights> blocks, std::size_t columns,
                           std::size_t k, std::uint64_t seed, double tolerance = 0.02);

}  // namespace syntagma
