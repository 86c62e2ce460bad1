// Shuffled circular convolution, a (*) b = s1(a) * s2(b), by FFT.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace syntagma {

class ShuffledConvolution {
 public:
  /// A vector, or the spectrum of a shuffled one, which is linear in it. Holds length() numbers.
  using Buffer = std::unique_ptr<float[], void (*)(void*)>;

  /// At most 65,536 dimensions, and at least 8.
  ShuffledConvolution(std::size_t dimensions, std::uint64_t seed);
  ~ShuffledConvolution();

  /// Of a spectrum, which is a little longer than its vector, or twice as long if that is odd.
  std::size_t length() const { return 2 * (bins_ + 1); }
  Buffer allocate() const;

  void left(const Buffer& a, Buffer& spectrum) { transform(a, left_order_, spectrum); }
  void right(const Buffer& b, Buffer& spectrum) { transform(b, right_order_, spectrum); }

  /// out = scale (a (*) b), from their spectra.
  void convolve(const Buffer& a, const Buffer& b, float scale, Buffer& out);

 private:
  using Order = std::vector<std::uint16_t>;
  void transform(const Buffer& v, const Order& order, Buffer& spectrum);

  std::size_t dimensions_, bins_;
  Order left_order_, right_order_;
  std::vector<float> twiddles_;  ///< the real parts, then the imaginary ones
  Buffer input_;
  struct Plans;
  std::unique_ptr<Plans> plans_;
};

}  // namespace syntagma
