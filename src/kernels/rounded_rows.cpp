#include "kernels/rounded_rows.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "syntagma/core/simd.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace syntagma {
namespace {

constexpr double kRoundedLength = 32000;
constexpr std::size_t kShortLanes = 32;
/// The sums of so many rows with so many others fill the registers.
constexpr std::size_t kRowsAtOnce = 6, kOthersAtOnce = 4;
/// Stretches of those rows stay in the first cache, and of a group of the others in the second.
constexpr std::size_t kRoundedStretch = 2048, kOthersInGroup = 30 * kOthersAtOnce;

/// Returns what 1 stands for.
SYNTAGMA_VECTORIZED double round_row(const float* from, std::size_t size, std::int16_t* to) {
  double squares = 0;
#pragma omp simd reduction(+ : squares)
  for (std::size_t k = 0; k < size; ++k) squares += double{from[k]} * from[k];
  const double unit = std::sqrt(squares) / kRoundedLength;
  if (unit == 0 || !std::isfinite(unit)) return unit;  // any numbers will do
  const double scale = 1 / unit;
#pragma omp simd
  for (std::size_t k = 0; k < size; ++k) {
    const double scaled = scale * from[k];
    to[k] = static_cast<std::int16_t>(scaled + std::copysign(0.5, scaled));
  }
  return unit;
}

using RoundedSums = std::int32_t[kRowsAtOnce][kOthersAtOnce];

#ifdef __x86_64__
#define SYNTAGMA_VNNI [[gnu::target("avx512f,avx512bw,avx512vnni")]]

/// GCC 12 keeps sums of this type in registers, and those of __m512i in memory.
using Wholes [[gnu::vector_size(sizeof(__m512i))]] = std::int32_t;

/// GCC 12 warns of its own _mm512_reduce_add_epi32().
SYNTAGMA_VNNI inline std::int32_t sum_of_lanes(Wholes all) {
  const auto half = __builtin_shufflevector(all, all, 0, 1, 2, 3, 4, 5, 6, 7) +
                    __builtin_shufflevector(all, all, 8, 9, 10, 11, 12, 13, 14, 15);
  const auto four = __builtin_shufflevector(half, half, 0, 1, 2, 3) +
                    __builtin_shufflevector(half, half, 4, 5, 6, 7);
  return four[0] + four[1] + four[2] + four[3];
}

SYNTAGMA_VNNI void multiply_rounded(const std::int16_t* rows, const std::int16_t* others,
                                    std::size_t stride, std::size_t size, RoundedSums& out) {
  Wholes sums[kRowsAtOnce][kOthersAtOnce] = {};
  for (std::size_t k = 0; k < size; k += kShortLanes) {
    __m512i row[kRowsAtOnce];
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kRowsAtOnce; ++i)
      row[i] = _mm512_loadu_si512(rows + i * stride + k);
#pragma GCC unroll 8
    for (std::size_t j = 0; j < kOthersAtOnce; ++j) {
      const __m512i other = _mm512_loadu_si512(others + j * stride + k);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kRowsAtOnce; ++i)
        sums[i][j] = Wholes(_mm512_dpwssd_epi32(__m512i(sums[i][j]), row[i], other));
    }
  }
#pragma GCC unroll 8
  for (std::size_t i = 0; i < kRowsAtOnce; ++i) {
#pragma GCC unroll 8
    for (std::size_t j = 0; j < kOthersAtOnce; ++j) out[i][j] = sum_of_lanes(sums[i][j]);
  }
}

/// out[c kOuterHeight + r] = the sum over t of left[t][r] right[t][c], for 4 columns from `column`.
SYNTAGMA_VNNI void four_outer_columns(std::span<const OuterProduct> terms, std::size_t height,
                                      std::size_t column, std::size_t width, float* out) {
  constexpr std::size_t kLanes = 16, kDown = RoundedRows::kOuterHeight / kLanes, kAcross = 4;
  __mmask16 masks[kDown];
  for (std::size_t r = 0; r < kDown; ++r)
    masks[r] =
        static_cast<__mmask16>((1U << std::min(kLanes, height - std::min(height, r * kLanes))) - 1);
  __m512 sums[kAcross][kDown] = {};
  for (const OuterProduct& term : terms) {
    __m512 left[kDown];
#pragma GCC unroll 8
    for (std::size_t r = 0; r < kDown; ++r)
      left[r] = _mm512_maskz_loadu_ps(masks[r], term.left + r * kLanes);
#pragma GCC unroll 8
    for (std::size_t c = 0; c < kAcross; ++c) {
      const __m512 right = _mm512_set1_ps(term.right[std::min(column + c, width - 1)]);
#pragma GCC unroll 8
      for (std::size_t r = 0; r < kDown; ++r)
        sums[c][r] = _mm512_fmadd_ps(left[r], right, sums[c][r]);
    }
  }
#pragma GCC unroll 8
  for (std::size_t c = 0; c < kAcross; ++c) {
#pragma GCC unroll 8
    for (std::size_t r = 0; r < kDown; ++r)
      _mm512_storeu_ps(out + (c * kDown + r) * kLanes, sums[c][r]);
  }
}
#else
void four_outer_columns(std::span<const OuterProduct>, std::size_t, std::size_t, std::size_t,
                        float*) {}
void multiply_rounded(const std::int16_t*, const std::int16_t*, std::size_t, std::size_t,
                      RoundedSums&) {}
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
    : stride_(((width * kOuterHeight + kShortLanes - 1) / kShortLanes | 1) * kShortLanes),
      numbers_((rows + std::max(kRowsAtOnce, kOthersAtOnce)) * stride_, 0),
      units_(rows),
      floats_((width + 3) * kOuterHeight) {
  if (!available()) throw std::logic_error("this CPU has no products of 16-bit integers");
}

void RoundedRows::set(std::size_t row, std::span<const OuterProduct> terms, std::size_t height,
                      std::size_t width) {
  for (std::size_t column = 0; column < width; column += 4)
    four_outer_columns(terms, height, column, width, &floats_[column * kOuterHeight]);
  std::int16_t* const to = &numbers_[row * stride_];
  units_[row] = round_row(floats_.data(), width * kOuterHeight, to);
  std::fill(to + width * kOuterHeight, to + stride_, 0);
}

void RoundedRows::add_products(const RoundedRows& other, MatrixD& sums) const {
  const std::size_t height = units_.size(), width = other.units_.size();
  const std::size_t stretches = (stride_ - 1) / kRoundedStretch + 1;
  const std::size_t stretch = ((stride_ / kShortLanes - 1) / stretches + 1) * kShortLanes;
  RoundedSums part;
  for (std::size_t group = 0; group < width; group += kOthersInGroup) {
    for (std::size_t k = 0; k < stride_; k += stretch) {
      for (std::size_t top = this == &other ? group : 0; top < height; top += kRowsAtOnce) {
        for (std::size_t left = group; left < std::min(width, group + kOthersInGroup);
             left += kOthersAtOnce) {
          multiply_rounded(&numbers_[top * stride_ + k], &other.numbers_[left * stride_ + k],
                           stride_, std::min(stretch, stride_ - k), part);
          for (std::size_t i = top; i < std::min(height, top + kRowsAtOnce); ++i) {
            for (std::size_t j = left; j < std::min(width, left + kOthersAtOnce); ++j)
              sums(i, j) += part[i - top][j - left] * (units_[i] * other.units_[j]);
          }
        }
      }
    }
  }
}

}  // namespace syntagma
