// Shuffled circular convolution, a (*) b = s1(a) * s2(b), by FFT.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace syntagma {

class ShuffledConvolution {
 public:
  /// A shuffled operand's transform, as real and imaginary parts in turn. Keep it to reuse it.
  using Spectrum = std::vector<float>;

  ShuffledConvolution(std::size_t dimensions, std::uint64_t seed);
  ~ShuffledConvolution();

  void left(std::span<const float> a, Spectrum& out);
  void right(std::span<const float> b, Spectrum& out);

  /// out = scale (a (*) b).
  void convolve(const Spectrum& a, const Spectrum& b, float scale, std::span<float> out);

 private:
  void transform(std::span<const float> v, const std::vector<std::uint32_t>& order, Spectrum& out);

  struct Plans;
  std::unique_ptr<Plans> plans_;
  std::vector<std::uint32_t> left_order_, right_order_;
};

}  // namespace syntagma
