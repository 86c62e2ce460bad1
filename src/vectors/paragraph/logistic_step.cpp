// word2vec takes one input and one output at a time, and loads or stores a number for every
// multiplication. Taken together, a window and a Huffman path are three small matrix products whose
// operands stay in registers (as Ji et al. 2016 did for negative sampling).
#include "syntagma/vectors/logistic_step.hpp"

#include <algorithm>

#include "syntagma/core/simd.hpp"

// Helpers must be inlined to be compiled for the instruction set that the dispatcher picks.
#define SYNTAGMA_INLINE [[gnu::always_inline]] inline
#define SYNTAGMA_UNROLL _Pragma("GCC unroll 8")

namespace syntagma {
namespace {

using Quad [[gnu::vector_size(4 * sizeof(float))]] = float;
using Eight [[gnu::vector_size(kStepLanes * sizeof(float))]] = float;
using Sixteen [[gnu::vector_size(2 * sizeof(Eight))]] = float;

template <class Lanes>
constexpr std::size_t kLanesOf = sizeof(Lanes) / sizeof(float);

template <class Lanes>
SYNTAGMA_INLINE void load_lanes(Lanes& to, const float* from) {
  __builtin_memcpy(&to, from, sizeof to);
}

template <class Lanes>
SYNTAGMA_INLINE void store_lanes(float* to, const Lanes& from) {
  __builtin_memcpy(to, &from, sizeof from);
}

SYNTAGMA_INLINE Quad add_halves(const Eight& v) {
  return __builtin_shufflevector(v, v, 0, 1, 2, 3) + __builtin_shufflevector(v, v, 4, 5, 6, 7);
}

SYNTAGMA_INLINE Quad add_halves(const Sixteen& v) {
  const Eight half = __builtin_shufflevector(v, v, 0, 1, 2, 3, 4, 5, 6, 7) +
                     __builtin_shufflevector(v, v, 8, 9, 10, 11, 12, 13, 14, 15);
  return add_halves(half);
}

/// {a0 + a2, a1 + a3, b0 + b2, b1 + b3}
SYNTAGMA_INLINE Quad add_across(Quad a, Quad b) {
  return Quad{a[0], a[1], b[0], b[1]} + Quad{a[2], a[3], b[2], b[3]};
}

/// The sums of four vectors, side by side.
template <class Lanes>
SYNTAGMA_INLINE Quad sum_each(const Lanes* v) {
  const Quad a = add_across(add_halves(v[0]), add_halves(v[1]));
  const Quad b = add_across(add_halves(v[2]), add_halves(v[3]));
  return Quad{a[0], a[2], b[0], b[2]} + Quad{a[1], a[3], b[1], b[3]};
}

/// scores[j M + i] = <w_i, c_j> for N outputs. It writes whole quads.
template <class Lanes, std::size_t M, std::size_t N>
SYNTAGMA_INLINE void score_block(float* const* w, float* const* c, std::size_t width,
                                 float* scores) {
  constexpr std::size_t kQuads = (M * N + 3) / 4;
  Lanes sums[4 * kQuads] = {};
  for (std::size_t k = 0; k < width; k += kLanesOf<Lanes>) {
    Lanes input, outputs[N];
    SYNTAGMA_UNROLL for (std::size_t j = 0; j < N; ++j) load_lanes(outputs[j], c[j] + k);
    SYNTAGMA_UNROLL for (std::size_t i = 0; i < M; ++i) {
      load_lanes(input, w[i] + k);
      SYNTAGMA_UNROLL for (std::size_t j = 0; j < N; ++j) sums[j * M + i] += input * outputs[j];
    }
  }
  SYNTAGMA_UNROLL for (std::size_t q = 0; q < kQuads; ++q) {
    const Quad totals = sum_each(sums + 4 * q);
    __builtin_memcpy(scores + 4 * q, &totals, sizeof totals);
  }
}

/// Scores the n outputs in blocks of N, and what is left in smaller ones.
template <class Lanes, std::size_t M, std::size_t N>
SYNTAGMA_INLINE void score_all(float* const* w, float* const* c, std::size_t n, std::size_t width,
                               float* scores) {
  std::size_t j = 0;
  for (; j + N <= n; j += N) score_block<Lanes, M, N>(w, c + j, width, scores + j * M);
  if constexpr (N > 1) score_all<Lanes, M, N / 2>(w, c + j, n - j, width, scores + j * M);
}

/// sigmoid(x) - 1/2 = tanh(x/2) / 2, by the [5/4] Pade approximant, up to where that reaches 1.
SYNTAGMA_INLINE float centred_sigmoid(float x) {
  const float square = x * x;
  const float ratio =
      x * (15120 + square * (420 + square)) / (60480 + square * (6720 + square * 60));
  const float capped = ratio < 0.5F ? ratio : 0.5F;
  return capped > -0.5F ? capped : -0.5F;
}

template <class Lanes, std::size_t M>
SYNTAGMA_INLINE void apply_gradients(float* const* w, float* const* c, std::size_t n,
                                     std::size_t width, const float* gradients) {
  for (std::size_t k = 0; k < width; k += kLanesOf<Lanes>) {
    Lanes input[M], change[M] = {};
    SYNTAGMA_UNROLL for (std::size_t i = 0; i < M; ++i) load_lanes(input[i], w[i] + k);
    for (std::size_t j = 0; j < n; ++j) {
      Lanes output;
      load_lanes(output, c[j] + k);
      Lanes moved = output;
      SYNTAGMA_UNROLL for (std::size_t i = 0; i < M; ++i) {
        const float g = gradients[j * M + i];
        change[i] += g * output;
        moved += g * input[i];
      }
      store_lanes(c[j] + k, moved);
    }
    SYNTAGMA_UNROLL for (std::size_t i = 0; i < M; ++i) {
      load_lanes(input[i], w[i] + k);  // again, since an input may occur twice
      input[i] += change[i];
      store_lanes(w[i] + k, input[i]);
    }
  }
}

template <class Lanes, std::size_t M>
SYNTAGMA_INLINE void step_with(float* const* w, std::span<float* const> c, const float* labels,
                               std::size_t width, float rate) {
  constexpr std::size_t kLanes = kLanesOf<Lanes>, kRoom = M * kMaxStepOutputs + 2 * kLanes;
  alignas(Lanes) float scores[kRoom], targets[kRoom];
  const std::size_t n = c.size();
  for (std::size_t j = 0; j < n; ++j) {
    SYNTAGMA_UNROLL for (std::size_t i = 0; i < M; ++i) targets[j * M + i] = labels[j];
  }
  score_all<Lanes, M, (M <= 3 || kLanesOf<Lanes> == 16 ? 4 : 2)>(w, c.data(), n, width, scores);
  std::fill_n(scores + n * M, kLanes, 0.0F);
  std::fill_n(targets + n * M, kLanes, 0.0F);
  for (std::size_t at = 0; at < n * M; at += kLanes) {
#pragma omp simd
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      scores[at + lane] = rate * (targets[at + lane] - 0.5F - centred_sigmoid(scores[at + lane]));
    }
  }
  apply_gradients<Lanes, M>(w, c.data(), n, width, scores);
}

template <class Lanes>
SYNTAGMA_INLINE void step_in(std::span<float* const> inputs, std::span<float* const> outputs,
                             std::span<const float> labels, std::size_t width, float rate) {
  static_assert(kMaxStepInputs == 6);
  switch (inputs.size()) {
    case 1:
      return step_with<Lanes, 1>(inputs.data(), outputs, labels.data(), width, rate);
    case 2:
      return step_with<Lanes, 2>(inputs.data(), outputs, labels.data(), width, rate);
    case 3:
      return step_with<Lanes, 3>(inputs.data(), outputs, labels.data(), width, rate);
    case 4:
      return step_with<Lanes, 4>(inputs.data(), outputs, labels.data(), width, rate);
    case 5:
      return step_with<Lanes, 5>(inputs.data(), outputs, labels.data(), width, rate);
    default:
      return step_with<Lanes, 6>(inputs.data(), outputs, labels.data(), width, rate);
  }
}

#ifdef __x86_64__
[[gnu::target("avx512f,avx512vl,fma")]]
#endif
void wide_step(std::span<float* const> inputs, std::span<float* const> outputs,
               std::span<const float> labels, std::size_t width, float rate) {
  step_in<Sixteen>(inputs, outputs, labels, width, rate);
}

SYNTAGMA_VECTORIZED
void narrow_step(std::span<float* const> inputs, std::span<float* const> outputs,
                 std::span<const float> labels, std::size_t width, float rate) {
  step_in<Eight>(inputs, outputs, labels, width, rate);
}

}  // namespace

std::size_t widest_step_lanes() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vl")) return kLanesOf<Sixteen>;
#endif
  return kStepLanes;
}

void logistic_step(std::span<float* const> inputs, std::span<float* const> outputs,
                   std::span<const float> labels, std::size_t width, float rate) {
  const bool wide = width % kLanesOf<Sixteen> == 0 && widest_step_lanes() == kLanesOf<Sixteen>;
  (wide ? wide_step : narrow_step)(inputs, outputs, labels, width, rate);
}

}  // namespace syntagma
