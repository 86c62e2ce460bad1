// Shuffled circular convolution, a (*) b = s1(a) * s2(b), by FFT.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace syntagma {

class ShuffledConvolution {
 public:
  /// A shuffled operand's transform, which is linear in the operand. Keep it to reuse it.
  using Spectrum = std::vector<float>;

  ShuffledConvolution(std::size_t dimensions, std::uint64_t seed);
  ~ShuffledConvolution();

  void left(std::span<const float> a, Spectrum& out) { transform(a, left_order_, out); }
  void right(std::span<const float> b, Spectrum& out) { transform(b, right_order_, out); }

  /// out = scale (a (*) b).
  void convolve(const Spectrum& a, const Spectrum& b, float scale, std::span<float> out);

 private:
  void transform(std::span<const float> v, const std::vector<std::uint32_t>& order, Spectrum& out);

  std::size_t bins_;
  struct Plans;
  std::unique_ptr<Plans> plans_;
  std::vector<std::uint32_t> left_order_, right_order_;
  Spectrum twiddles_, a_reversed_, b_reversed_;
};

}  // namespace syntagma
