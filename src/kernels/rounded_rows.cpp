#include "kernels/rounded_rows.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/transpose.hpp"
#include "syntagma/core/simd.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace syntagma {
namespace {

constexpr double kRoundedLength = 32000;
constexpr std::size_t kWholeLanes = 16;
/// The sums of so many rows with so many others fill the registers.
constexpr std::size_t kRowsAtOnce = 8, kOtherVectors = 3,
                      kOthersAtOnce = kOtherVectors * kWholeLanes;
/// So many pairs of those others stay in the second cache.
constexpr std::size_t kRoundedStretch = 1200;

/// A pair has a number from each half of `from`. Returns what 1 stands for.
SYNTAGMA_VECTORIZED double round_row(const float* from, std::size_t pairs, std::uint32_t* to) {
  double squares = 0;
#pragma omp simd reduction(+ : squares)
  for (std::size_t k = 0; k < 2 * pairs; ++k) squares += double{from[k]} * from[k];
  const double unit = std::sqrt(squares) / kRoundedLength;
  if (unit == 0 || !std::isfinite(unit)) return unit;  // any numbers will do
  const double scale = 1 / unit;
  const auto rounded = [scale](float x) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(scale * x + std::copysign(0.5, x)));
  };
#pragma omp simd
  for (std::size_t k = 0; k < pairs; ++k)
    to[k] = (rounded(from[k]) & 0xFFFF) | rounded(from[pairs + k]) << 16;
  return unit;
}

/// Up to kRowsAtOnce rows against up to kOthersAtOnce others, over one stretch.
struct RoundedTile {
  MatrixView<const std::uint32_t> rows;  ///< always kRowsAtOnce
  const std::uint32_t* others;           ///< transposed
  const double *row_units, *other_units;
  MatrixView<double> sums;
};

#ifdef __x86_64__
#define SYNTAGMA_VNNI [[gnu::target("avx512f,avx512bw,avx512vnni")]]

/// GCC 12 keeps sums of this type in registers, and those of __m512i in memory.
using Wholes [[gnu::vector_size(sizeof(__m512i))]] = std::int32_t;

SYNTAGMA_VNNI void add_rounded_products(const RoundedTile& tile) {
  Wholes sums[kRowsAtOnce][kOtherVectors] = {};
  for (std::size_t k = 0; k < tile.rows.cols; ++k) {
    __m512i others[kOtherVectors];
#pragma GCC unroll 8
    for (std::size_t v = 0; v < kOtherVectors; ++v)
      others[v] = _mm512_load_si512(tile.others + k * kOthersAtOnce + v * kWholeLanes);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kRowsAtOnce; ++i) {
      const __m512i pair = _mm512_set1_epi32(static_cast<int>(tile.rows(i, k)));
#pragma GCC unroll 8
      for (std::size_t v = 0; v < kOtherVectors; ++v)
        sums[i][v] = Wholes(_mm512_dpwssd_epi32(__m512i(sums[i][v]), pair, others[v]));
    }
  }
  std::int32_t wholes[kRowsAtOnce][kOthersAtOnce];
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kRowsAtOnce; ++i) {
#pragma GCC unroll 8
    for (std::size_t v = 0; v < kOtherVectors; ++v)
      _mm512_storeu_si512(&wholes[i][v * kWholeLanes], __m512i(sums[i][v]));
  }
  for (std::size_t i = 0; i < tile.sums.rows; ++i) {
#pragma omp simd
    for (std::size_t j = 0; j < tile.sums.cols; ++j)
      tile.sums(i, j) += wholes[i][j] * (tile.row_units[i] * tile.other_units[j]);
  }
}

/// out[c kOuterHeight + r] = the sum over t of lefts[t kOuterHeight + r] terms[t].right[c], for
/// `width` columns and up to three more.
SYNTAGMA_VNNI void sum_outer_products(std::span<const OuterProduct> terms, const float* lefts,
                                      std::size_t width, float* out) {
  constexpr std::size_t kLanes = 16, kDown = RoundedRows::kOuterHeight / kLanes, kAcross = 4;
  for (std::size_t column = 0; column < width; column += kAcross) {
    __m512 sums[kAcross][kDown] = {};
    for (std::size_t t = 0; t < terms.size(); ++t) {
      __m512 left[kDown];
#pragma GCC unroll 8
      for (std::size_t r = 0; r < kDown; ++r)
        left[r] = _mm512_load_ps(lefts + (t * kDown + r) * kLanes);
#pragma GCC unroll 8
      for (std::size_t c = 0; c < kAcross; ++c) {
        const __m512 right = _mm512_set1_ps(terms[t].right[std::min(column + c, width - 1)]);
#pragma GCC unroll 8
        for (std::size_t r = 0; r < kDown; ++r)
          sums[c][r] = _mm512_fmadd_ps(left[r], right, sums[c][r]);
      }
    }
#pragma GCC unroll 8
    for (std::size_t c = 0; c < kAcross; ++c) {
#pragma GCC unroll 8
      for (std::size_t r = 0; r < kDown; ++r)
        _mm512_store_ps(out + ((column + c) * kDown + r) * kLanes, sums[c][r]);
    }
  }
}
#else
void sum_outer_products(std::span<const OuterProduct>, const float*, std::size_t, float*) {}
void add_rounded_products(const RoundedTile&) {}
#endif

}  // namespace

bool RoundedRows::available() {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx512vnni") && __builtin_cpu_supports("avx512bw");
#else
  return false;
#endif
}

// An odd count of cache lines keeps the rows in different sets of the cache.
RoundedRows::RoundedRows(std::size_t rows, std::size_t width)
    : stride_(((width * kOuterHeight / 2 + kWholeLanes - 1) / kWholeLanes | 1) * kWholeLanes),
      pairs_((rows + kRowsAtOnce) * stride_, 0),
      units_(rows),
      floats_((width + 3) * kOuterHeight) {
  if (!available()) throw std::logic_error("this CPU has no products of 16-bit integers");
}

void RoundedRows::set(std::size_t row, std::span<const OuterProduct> terms, std::size_t height,
                      std::size_t width) {
  // The terms' own rows lie a power of two apart, and would drive each other out of the cache.
  grow_to(lefts_, terms.size() * kOuterHeight);
  for (std::size_t t = 0; t < terms.size(); ++t) {
    for (std::size_t c = 0; c < width; c += kWholeLanes) __builtin_prefetch(terms[t].right + c);
    float* const left = &lefts_[t * kOuterHeight];
    std::fill(std::copy_n(terms[t].left, height, left), left + kOuterHeight, 0.0F);
  }
  sum_outer_products(terms, lefts_.data(), width, floats_.data());
  const std::size_t count = width * kOuterHeight / 2;
  std::uint32_t* const to = &pairs_[row * stride_];
  units_[row] = round_row(floats_.data(), count, to);
  std::fill(to + count, to + stride_, 0);
}

void RoundedRows::add_products(const RoundedRows& other, MatrixD& sums) const {
  const std::size_t stretch = (stride_ - 1) / ((stride_ - 1) / kRoundedStretch + 1) + 1;
  AlignedVector<std::uint32_t> turned(stretch * kOthersAtOnce);
  for (std::size_t k = 0; k < stride_; k += stretch) {
    const std::size_t depth = std::min(stretch, stride_ - k);
    for (std::size_t left = 0; left < sums.cols(); left += kOthersAtOnce) {
      const std::size_t width = std::min(kOthersAtOnce, sums.cols() - left);
      transpose_into({turned.data(), depth, width, kOthersAtOnce},
                     {&other.pairs_[left * stride_ + k], width, depth, stride_});
      for (std::size_t top = this == &other ? left : 0; top < sums.rows(); top += kRowsAtOnce) {
        add_rounded_products(
            {{&pairs_[top * stride_ + k], kRowsAtOnce, depth, stride_},
             turned.data(),
             &units_[top],
             &other.units_[left],
             sums.view().block(top, left, std::min(kRowsAtOnce, sums.rows() - top), width)});
      }
    }
  }
}

}  // namespace syntagma
