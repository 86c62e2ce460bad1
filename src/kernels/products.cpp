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

void mirror_lower(MatrixD& square) {
  constexpr std::size_t kSide = 32;  // this many rows are read along, to write whole cache lines
  const std::size_t size = square.rows();
  for (std::size_t top = 0; top < size; top += kSide) {
    const std::size_t bottom = std::min(top + kSide, size);
    for (std::size_t j = 0; j < bottom; ++j) {
      for (std::size_t i = std::max(top, j + 1); i < bottom; ++i) square(j, i) = square(i, j);
    }
  }
}

}  // namespace syntagma
