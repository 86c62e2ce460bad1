// Seeded random streams. The standard library's distributions differ between vendors, so none is
// used.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>

#include "syntagma/core/hash.hpp"

namespace syntagma {

/// A SplitMix64 stream named by a seed, a purpose and a number, such as (seed, "cp-start", verb).
/// Name a stream after the data and the task, never after a rank or a clock.
class Random {
 public:
  Random(std::uint64_t seed, std::string_view purpose, std::uint64_t index = 0)
      : state_(combine(hash_bytes(purpose, seed), index)) {}

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15ULL); }

  /// Uniform on [0, 1).
  double uniform() { return static_cast<double>(next() >> 11) * 0x1.0p-53; }

  /// Uniform on 0 .. bound - 1.
  std::uint64_t below(std::uint64_t bound) {
    return static_cast<std::uint64_t>((static_cast<__uint128_t>(next()) * bound) >> 64);
  }

  /// Gaussian with mean 0 and variance 1.
  double normal();

  template <class Range>
  void shuffle(Range& items) {
    for (std::size_t n = items.size(); n > 1; --n) std::swap(items[n - 1], items[below(n)]);
  }

 private:
  std::uint64_t state_;
  double spare_ = 0;
  bool has_spare_ = false;
};

}  // namespace syntagma
