// Run-time dispatch for hot loops, so that one binary is fast on every node of a mixed cluster.
#pragma once

/// Compiles a function for AVX-512, for AVX2 with FMA and for the baseline; the loader picks one.
/// Mark its sums with `#pragma omp simd reduction`. Exceptions must not leave such a function.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && __GNUC__ >= 12
#define SYNTAGMA_VECTORIZED \
  __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#elif defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__)
#define SYNTAGMA_VECTORIZED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define SYNTAGMA_VECTORIZED
#endif
