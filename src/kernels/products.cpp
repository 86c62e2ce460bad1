#include "kernels/products.hpp"

#include <algorithm>

#include "core/blas.hpp"
#include "syntagma/core/eigen.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/row_selection.hpp"

namespace syntagma {

void products_of_rows(MatrixView<float> out, MatrixView<const float> rows,
                      std::span<const std::uint32_t> left, std::span<const std::uint32_t> right) {
  constexpr std::size_t kWorthCopying = 4;
  if (std::min(left.size(), right.size()) >= kWorthCopying) {
    multiply_into(out, gather_rows(rows, left), gather_rows(rows, right), Transpose::right);
    return;
  }
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t j = 0; j < right.size(); ++j) {
      out(i, j) = static_cast<float>(dot(rows.row(left[i]), rows.row(right[j])));
    }
  }
}

void add_self_product(MatrixView<float> c, MatrixView<const float> a) {
  prepare_blas();
  if (a.rows > 0) as_eigen(c).selfadjointView<Eigen::Lower>().rankUpdate(as_eigen(a));
}

void mirror_band(MatrixView<double> square, std::size_t top, std::size_t bottom, std::size_t left,
                 std::size_t right) {
  constexpr std::size_t kAhead = 8, kLine = 8;  // a CPU does not foresee writes so far apart
  for (std::size_t j = left; j < right; ++j) {
    for (std::size_t i = top; i < bottom && j + kAhead < right; i += kLine)
      __builtin_prefetch(&square(j + kAhead, i), 1);
    for (std::size_t i = std::max(top, j + 1); i < bottom; ++i) square(j, i) = square(i, j);
  }
}

void mirror_lower(MatrixD& square) {
  for (std::size_t top = 0; top < square.rows(); top += kMirroredRows) {
    const std::size_t bottom = std::min(top + kMirroredRows, square.rows());
    mirror_band(square, top, bottom, 0, bottom);
  }
}

}  // namespace syntagma
