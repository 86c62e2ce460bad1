#include "core/small_product.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include <algorithm>
#include <memory>

#include "core/transpose.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kFloatLanes = 16, kPanelVectors = 4;
/// Of the right factor: a mebibyte.
constexpr std::size_t kMostSmallNumbers = std::size_t{1} << 18;
/// With fewer, most of a tile of registers would be idle.
constexpr std::size_t kFewestSmallRows = 4;
/// Terms of a sum in one pass. Those of a transposed left factor are each in a row of their own.
constexpr std::size_t kPassDepth = 2048, kTransposedPassDepth = 128;

/// C = alpha A B + beta C, where B has at most kPanelVectors vectors in a row.
struct PanelProduct {
  MatrixView<float> c;
  const float* a;
  std::size_t down, along;  ///< from one number of A to the next, in a column and in a row
  MatrixView<const float> b;
  float alpha, beta;
};

/// The sums of kRows rows stay in registers. Past the last row, that row is computed again.
template <std::size_t kRows, std::size_t kVectors>
[[gnu::target("avx512f")]] void multiply_panel(const PanelProduct& p) {
  const auto last = static_cast<__mmask16>(0xFFFFU >> (kVectors * kFloatLanes - p.b.cols));
  const auto mask = [&](std::size_t v) { return v + 1 < kVectors ? __mmask16{0xFFFF} : last; };
  for (std::size_t top = 0; top < p.c.rows; top += kRows) {
    const std::size_t height = std::min(kRows, p.c.rows - top);
    std::size_t offsets[kRows];
    for (std::size_t i = 0; i < kRows; ++i) offsets[i] = std::min(i, height - 1) * p.down;
    __m512 sums[kRows][kVectors] = {};
    for (std::size_t k = 0; k < p.b.rows; ++k) {
      const float* const a = p.a + top * p.down + k * p.along;
      __builtin_prefetch(a + 2 * kFloatLanes);
      __m512 right[kVectors];
#pragma GCC unroll 8
      for (std::size_t v = 0; v < kVectors; ++v)
        right[v] = _mm512_maskz_loadu_ps(mask(v), &p.b(k, v * kFloatLanes));
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kRows; ++i) {
        const __m512 left = _mm512_set1_ps(a[offsets[i]]);
#pragma GCC unroll 8
        for (std::size_t v = 0; v < kVectors; ++v)
          sums[i][v] = _mm512_fmadd_ps(left, right[v], sums[i][v]);
      }
    }
    const __m512 alpha = _mm512_set1_ps(p.alpha), beta = _mm512_set1_ps(p.beta);
    const __mmask16 kept = p.beta == 0 ? 0 : 0xFFFF;
    float* const out = &p.c(top, 0);
    const std::size_t stride = p.c.stride;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kRows; ++i) {
      if (i >= height) break;
#pragma GCC unroll 8
      for (std::size_t v = 0; v < kVectors; ++v) {
        float* const to = out + i * stride + v * kFloatLanes;
        const __m512 before = beta * _mm512_maskz_loadu_ps(mask(v) & kept, to);
        _mm512_mask_storeu_ps(to, mask(v), _mm512_fmadd_ps(alpha, sums[i][v], before));
      }
    }
  }
}

constexpr void (*kPanelProducts[kPanelVectors])(const PanelProduct&) = {
    multiply_panel<8, 1>, multiply_panel<8, 2>, multiply_panel<8, 3>, multiply_panel<6, 4>};

/// The length of the fewest even pieces of at most `most`.
std::size_t even_piece(std::size_t size, std::size_t most) {
  return (size - 1) / ((size - 1) / most + 1) + 1;
}

}  // namespace

bool multiply_if_small(MatrixView<float> c, MatrixView<const float> a, MatrixView<const float> b,
                       Transpose transpose, float alpha, float beta) {
  const std::size_t numbers = b.rows * b.cols;
  if (c.rows < kFewestSmallRows || numbers == 0 || numbers > kMostSmallNumbers ||
      !__builtin_cpu_supports("avx512f"))
    return false;
  const bool left = transpose == Transpose::left, right = transpose == Transpose::right;
  const std::size_t depth = left ? a.rows : a.cols;
  const std::size_t down = left ? 1 : a.stride, along = left ? a.stride : 1;
  const std::size_t pass = even_piece(depth, left ? kTransposedPassDepth : kPassDepth);
  const std::size_t panel = kFloatLanes * even_piece((c.cols - 1) / kFloatLanes + 1, kPanelVectors);
  struct alignas(__m512) Line {
    float values[kFloatLanes];
  };
  const auto room = std::make_unique_for_overwrite<Line[]>(right ? pass * panel / kFloatLanes : 0);
  for (std::size_t k = 0; k < depth; k += pass) {
    const std::size_t terms = std::min(pass, depth - k);
    for (std::size_t j = 0; j < c.cols; j += panel) {
      const std::size_t width = std::min(panel, c.cols - j);
      const MatrixView<float> turned{reinterpret_cast<float*>(room.get()), terms, width, panel};
      if (right) transpose_into(turned, b.block(j, k, width, terms));
      kPanelProducts[(width - 1) / kFloatLanes](
          {c.block(0, j, c.rows, width), a.data + k * along, down, along,
           right ? turned : b.block(k, j, terms, width), alpha, k == 0 ? beta : 1});
    }
  }
  return true;
}

}  // namespace syntagma
#else
bool syntagma::multiply_if_small(MatrixView<float>, MatrixView<const float>,
                                 MatrixView<const float>, Transpose, float, float) {
  return false;
}
#endif
