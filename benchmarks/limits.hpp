// What one core of this machine can do at best, measured in the run that is compared with it.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <vector>

#include "syntagma/core/linalg.hpp"

namespace syntagma {

/// `amount` a second of CPU time, in the quickest of several calls.
template <class Work>
double best_rate(double amount, const Work& work) {
  double best = 0;
  for (int repeat = 0; repeat < 8; ++repeat) {
    const std::clock_t start = std::clock();
    work();
    best = std::max(best, amount * CLOCKS_PER_SEC / static_cast<double>(std::clock() - start));
  }
  return best;
}

/// Single-precision operations a second, in BLAS's product of two large matrices.
inline double gemm_rate() {
  static const double rate = [] {
    use_one_blas_thread();
    constexpr std::size_t kSide = 768;
    const Matrix a(kSide, kSide), b(kSide, kSide);
    Matrix c(kSide, kSide);
    return best_rate(2.0 * kSide * kSide * kSide, [&] { multiply_into(c, a, b); });
  }();
  return rate;
}

/// Bytes a second, read in order from a buffer far larger than the caches.
inline double memory_bandwidth() {
  static const double rate = [] {
    const std::vector<char> bytes(std::size_t{256} << 20, 1);
    return best_rate(static_cast<double>(bytes.size()),
                     [&] { benchmark::DoNotOptimize(std::memchr(bytes.data(), 0, bytes.size())); });
  }();
  return rate;
}

/// Adds the counter `name`, an iteration's `amount` a second, and `percent`, its share of `limit`.
inline void report_share(benchmark::State& state, const char* name, double amount, double limit) {
  state.counters[name] = {amount, benchmark::Counter::kIsIterationInvariantRate};
  state.counters["percent"] = {100 * amount / limit, benchmark::Counter::kIsIterationInvariantRate};
  state.counters["limit"] = limit;
}

}  // namespace syntagma
