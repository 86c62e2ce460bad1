#include "core/transpose.hpp"

#include <algorithm>
#include <cstring>

namespace syntagma {
namespace {

constexpr std::size_t kSquareSide = 4;

template <class T>
void transpose_square(MatrixView<T> to, MatrixView<const T> from) {
  using Four [[gnu::vector_size(kSquareSide * sizeof(T))]] = T;
  Four rows[kSquareSide];
  for (std::size_t r = 0; r < kSquareSide; ++r) std::memcpy(&rows[r], &from(r, 0), sizeof(Four));
  for (int pass = 0; pass < 2; ++pass) {
    const Four a = rows[0], b = rows[1], c = rows[2], d = rows[3];
    rows[0] = Four{a[0], c[0], a[1], c[1]};
    rows[1] = Four{a[2], c[2], a[3], c[3]};
    rows[2] = Four{b[0], d[0], b[1], d[1]};
    rows[3] = Four{b[2], d[2], b[3], d[3]};
  }
  for (std::size_t r = 0; r < kSquareSide; ++r) std::memcpy(&to(r, 0), &rows[r], sizeof(Four));
}

template <class T>
void transpose_by_strips(MatrixView<T> to, MatrixView<const T> from) {
  constexpr std::size_t kStrip = 16;  // rows of `from`, which fill a cache line of `to`
  const std::size_t height = from.rows - from.rows % kSquareSide;
  const std::size_t width = from.cols - from.cols % kSquareSide;
  for (std::size_t top = 0; top < height; top += kStrip) {
    for (std::size_t c = 0; c < width; c += kSquareSide) {
      for (std::size_t r = top; r < std::min(top + kStrip, height); r += kSquareSide) {
        transpose_square(to.block(c, r, kSquareSide, kSquareSide),
                         from.block(r, c, kSquareSide, kSquareSide));
      }
    }
  }
  for (std::size_t c = 0; c < from.cols; ++c) {
    for (std::size_t r = c < width ? height : 0; r < from.rows; ++r) to(c, r) = from(r, c);
  }
}

}  // namespace

void transpose_into(MatrixView<float> to, MatrixView<const float> from) {
  transpose_by_strips(to, from);
}

void transpose_into(MatrixView<double> to, MatrixView<const double> from) {
  transpose_by_strips(to, from);
}

void transpose_into(MatrixView<std::uint32_t> to, MatrixView<const std::uint32_t> from) {
  transpose_by_strips(to, from);
}

}  // namespace syntagma
