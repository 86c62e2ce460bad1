#include "core/shifted_inverse.hpp"

#include <algorithm>

#include "core/lapack.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

/// The products go by blocks of this side, and leave out those above the diagonal.
constexpr std::size_t kTriangleBlock = 64;

/// A band of rows at a time, which is twice as quick as LAPACK on the whole.
void invert_lower(MatrixView<float> l) {
  Matrix band(std::min(kTriangleBlock, l.rows), l.rows / kTriangleBlock * kTriangleBlock);
  for (std::size_t top = 0; top < l.rows; top += kTriangleBlock) {
    const std::size_t height = std::min(kTriangleBlock, l.rows - top);
    const auto corner = l.block(top, top, height, height);
    LAPACKE_strtri_work(LAPACK_COL_MAJOR, 'U', 'N', static_cast<lapack_int>(height), corner.data,
                        static_cast<lapack_int>(l.stride));
    for (std::size_t left = 0; left < top; left += kTriangleBlock) {
      multiply_into(band.view().block(0, left, height, kTriangleBlock),
                    l.block(top, left, height, top - left),
                    l.block(left, left, top - left, kTriangleBlock));
    }
    if (top == 0) continue;
    multiply_into(l.block(top, 0, height, top), corner, band.view().block(0, 0, height, top),
                  Transpose::none, -1);
  }
}

}  // namespace

// Our lower triangle is LAPACK's upper one.
std::optional<ShiftedInverse> ShiftedInverse::of(Matrix k, double shift) {
  for (std::size_t r = 0; r < k.rows(); ++r) {
    k(r, r) += static_cast<float>(shift);
    std::ranges::fill(k.row(r).subspan(r + 1), 0.0F);
  }
  const auto size = static_cast<lapack_int>(k.rows());
  if (size > 0 && LAPACKE_spotrf_work(LAPACK_COL_MAJOR, 'U', size, k.data(), size) != 0) return {};
  invert_lower(k);
  return ShiftedInverse(std::move(k));
}

Matrix ShiftedInverse::times(const Matrix& b) const {
  const std::size_t size = w_.rows(), width = b.cols();
  if (b.rows() != size) throw std::logic_error("the shapes of two arrays do not agree");
  Matrix half(size, width), whole(size, width);
  for (std::size_t end = size, top = 0; end > 0; end = top) {
    top = (end - 1) / kTriangleBlock * kTriangleBlock;
    multiply_into(half.view().block(top, 0, end - top, width),
                  w_.view().block(top, 0, end - top, end), b.view().block(0, 0, end, width));
    multiply_into(whole.view().block(top, 0, end - top, width),
                  w_.view().block(top, top, size - top, end - top),
                  half.view().block(top, 0, size - top, width), Transpose::left);
  }
  return whole;
}

std::vector<float> ShiftedInverse::diagonal() const {
  std::vector<float> sums(w_.rows());
  for (std::size_t r = 0; r < w_.rows(); ++r) {
    for (std::size_t c = 0; c <= r; ++c) sums[c] += w_(r, c) * w_(r, c);
  }
  return sums;
}

}  // namespace syntagma
