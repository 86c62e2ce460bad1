// Kernel ridge regression, with the penalty chosen by exact leave-one-out error.
#pragma once

#include <cstddef>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// The kernel takes M² numbers and M³ time: about 1 GiB and two minutes at this size.
inline constexpr std::size_t kMostRidgeRows = 8000;

struct RidgeFit {
  Matrix coefficients;  ///< A = (K + γI)⁻¹T, M × S
  double penalty = 0;   ///< γ over the mean of K's diagonal
  double loss = 0;      ///< the mean squared residual of each row when it is left out
};

/// `kernel` is M × M and `targets` M × S. A `penalty` of 0 starts at 1 and moves by factors of
/// √10, between 0.001 and 100, while the loss falls. One that is too small for single precision is
/// raised.
RidgeFit kernel_ridge(Matrix kernel, const Matrix& targets, double penalty);

/// Throws InputError if a verb has more than kMostRidgeRows triples; call it before making K.
void require_ridge_size(std::size_t triples);

}  // namespace syntagma
