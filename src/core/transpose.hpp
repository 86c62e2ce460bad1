// The transpose of a matrix, a few cache lines at a time.
#pragma once

#include <cstdint>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// Writes to(c, r) = from(r, c). `to` may be larger.
void transpose_into(MatrixView<float> to, MatrixView<const float> from);
void transpose_into(MatrixView<double> to, MatrixView<const double> from);
void transpose_into(MatrixView<std::uint32_t> to, MatrixView<const std::uint32_t> from);

template <class T>
BasicMatrix<T> transposed(const BasicMatrix<T>& m) {
  BasicMatrix<T> t(m.cols(), m.rows());
  transpose_into(t, m);
  return t;
}

}  // namespace syntagma
