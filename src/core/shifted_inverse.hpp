// The inverse of K + γI, for a symmetric K without negative eigenvalues.
#pragma once

#include <optional>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// It is held as WᵀW, where W is the inverse of the Cholesky factor.
class ShiftedInverse {
 public:
  /// Empty if K + γI is singular in single precision.
  static std::optional<ShiftedInverse> of(Matrix k, double shift);

  Matrix times(const Matrix& b) const;
  std::vector<float> diagonal() const;

 private:
  explicit ShiftedInverse(Matrix w) : w_(std::move(w)) {}

  Matrix w_;
};

}  // namespace syntagma
