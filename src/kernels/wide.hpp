// Numbers beyond the range of a double. A kernel counts fragments, and a node with thousands of
// children has more than 1e308 of them.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace syntagma {

/// mantissa * 2^exponent.
class Wide {
 public:
  Wide(double value = 0, std::int64_t exponent = 0) {
    // For a normal number this is frexp(), which as a call takes several times as long.
    if (const auto bits = std::bit_cast<std::uint64_t>(value); std::isnormal(value)) {
      const std::int64_t shift = static_cast<std::int64_t>(bits >> 52 & 0x7FF) - 1022;
      mantissa_ = std::bit_cast<double>(bits - (static_cast<std::uint64_t>(shift) << 52));
      exponent_ = exponent + shift;
      return;
    }
    int shift = 0;
    mantissa_ = std::frexp(value, &shift);
    exponent_ = value == 0 ? kZeroExponent : exponent + shift;
  }

  /// Infinite if out of range.
  double to_double() const { return scaled(0); }

  /// 1 / sqrt(x), and 0 unless x is positive.
  Wide inverse_root() const {
    if (mantissa_ <= 0) return {};
    const std::int64_t odd = exponent_ & 1;
    return {1 / std::sqrt(odd != 0 ? 2 * mantissa_ : mantissa_), -(exponent_ - odd) / 2};
  }

  friend Wide operator*(const Wide& a, const Wide& b) {
    return {a.mantissa_ * b.mantissa_, a.exponent_ + b.exponent_};
  }
  friend Wide operator+(const Wide& a, const Wide& b) {
    const std::int64_t top = std::max(a.exponent_, b.exponent_);
    return {a.scaled(top) + b.scaled(top), top};
  }
  Wide& operator*=(const Wide& other) { return *this = *this * other; }
  Wide& operator+=(const Wide& other) { return *this = *this + other; }

 private:
  static constexpr std::int64_t kZeroExponent = -(std::int64_t{1} << 60);

  double scaled(std::int64_t exponent) const {
    const std::int64_t shift = std::clamp<std::int64_t>(exponent_ - exponent, -4096, 4096);
    if (shift < -1100) return mantissa_ * 0;
    if (shift < -1000 || shift > 1000) return std::ldexp(mantissa_, static_cast<int>(shift));
    return mantissa_ * std::bit_cast<double>(static_cast<std::uint64_t>(shift + 1023) << 52);
  }

  double mantissa_;
  std::int64_t exponent_;
};

}  // namespace syntagma
