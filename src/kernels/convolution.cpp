// A real vector of even length m is transformed as h = m / 2 complex numbers, x[2n] + i x[2n + 1].
// FFTW's real transforms take twice as long, because they untangle the two halves each time; here
// the product of two spectra does that on its way. An odd length gets a full complex transform.
// A spectrum repeats its bin 0 as bin h, so that every bin k has its mirror at h - k.
#include "kernels/convolution.hpp"

#include <fftw3.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <mutex>
#include <new>
#include <numbers>
#include <numeric>

#include "syntagma/core/random.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

/// FFTW's planner is not thread-safe.
std::mutex planner_mutex;

fftwf_complex* as_complex(const ShuffledConvolution::Buffer& buffer) {
  return reinterpret_cast<fftwf_complex*>(buffer.get());
}

std::vector<std::uint16_t> permutation(std::size_t size, std::uint64_t seed, std::uint64_t which) {
  std::vector<std::uint16_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  Random(seed, "tree-permutation", which).shuffle(order);
  return order;
}

/// Compilers do not vectorize a loop that runs up and down an array of pairs at once.
using Quad = float __attribute__((vector_size(16)));

Quad load_quad(const float* from) {
  Quad quad;
  std::memcpy(&quad, from, sizeof quad);
  return quad;
}

void store_quad(float* to, Quad quad) { std::memcpy(to, &quad, sizeof quad); }

/// Four of the eight numbers of a and b.
template <int... kPlaces>
Quad pick(Quad a, Quad b) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, kPlaces...);
#else
  using Places = int __attribute__((vector_size(16)));
  return __builtin_shuffle(a, b, Places{kPlaces...});
#endif
}

SYNTAGMA_VECTORIZED void shuffle(const float* v, const std::uint16_t* order, float* out,
                                 std::size_t size) {
  std::size_t i = 0;
  for (; i + 4 <= size; i += 4) {
    store_quad(out + i, Quad{v[order[i]], v[order[i + 1]], v[order[i + 2]], v[order[i + 3]]});
  }
  for (; i < size; ++i) out[i] = v[order[i]];
}

/// Four complex numbers. They are stored as pairs, upwards from a bin or downwards.
struct Bins {
  Quad re, im;

  static Bins up(const float* z) {
    const Quad a = load_quad(z), b = load_quad(z + 4);
    return {pick<0, 2, 4, 6>(a, b), pick<1, 3, 5, 7>(a, b)};
  }
  static Bins down(const float* z) {
    const Quad a = load_quad(z - 2), b = load_quad(z - 6);
    return {pick<2, 0, 6, 4>(a, b), pick<3, 1, 7, 5>(a, b)};
  }
  void store_up(float* z) const {
    store_quad(z, pick<0, 4, 1, 5>(re, im));
    store_quad(z + 4, pick<2, 6, 3, 7>(re, im));
  }
  void store_down(float* z) const {
    store_quad(z - 2, pick<1, 5, 0, 4>(re, im));
    store_quad(z - 6, pick<3, 7, 2, 6>(re, im));
  }

  Bins conj() const { return {re, -im}; }
  Bins operator-(const Bins& b) const { return {re - b.re, im - b.im}; }
  Bins operator*(const Bins& b) const { return {re * b.re - im * b.im, re * b.im + im * b.re}; }
  Bins operator*(float x) const { return {re * x, im * x}; }
};

// out[k] = scale (a[k] b[k] - q[k]), where q[k] = t[k] (a[k] - conj a[-k]) (b[k] - conj b[-k]), so
// that q[-k] = conj q[k]. The two ends may overlap where they meet.
SYNTAGMA_VECTORIZED void multiply_spectra(const float* a, const float* b, const float* t,
                                          float scale, float* out, std::size_t bins) {
  for (std::size_t k = 0; 2 * k <= bins; k += 4) {
    const std::size_t low = 2 * k, high = 2 * (bins - k);
    const Bins a_low = Bins::up(a + low), a_high = Bins::down(a + high);
    const Bins b_low = Bins::up(b + low), b_high = Bins::down(b + high);
    const Bins q = Bins{load_quad(t + k), load_quad(t + bins + k)} * (a_low - a_high.conj()) *
                   (b_low - b_high.conj());
    ((a_low * b_low - q) * scale).store_up(out + low);
    ((a_high * b_high - q.conj()) * scale).store_down(out + high);
  }
}

}  // namespace

// Estimated plans, since measured ones would differ from run to run. They suit any two buffers,
// which all have FFTW's own alignment.
struct ShuffledConvolution::Plans {
  Plans(std::size_t bins, const Buffer& in, const Buffer& out) {
    const std::scoped_lock lock(planner_mutex);
    const auto plan = [&](int sign) {
      return fftwf_plan_dft_1d(static_cast<int>(bins), as_complex(in), as_complex(out), sign,
                               FFTW_ESTIMATE);
    };
    forward = plan(FFTW_FORWARD);
    backward = plan(FFTW_BACKWARD);
  }
  ~Plans() {
    const std::scoped_lock lock(planner_mutex);
    fftwf_destroy_plan(forward);
    fftwf_destroy_plan(backward);
  }

  fftwf_plan forward, backward;
};

ShuffledConvolution::ShuffledConvolution(std::size_t dimensions, std::uint64_t seed)
    : dimensions_(dimensions),
      bins_(dimensions % 2 == 0 ? dimensions / 2 : dimensions),
      left_order_(permutation(dimensions, seed, 0)),
      right_order_(permutation(dimensions, seed, 1)),
      twiddles_(2 * bins_),
      input_(allocate()),
      plans_(std::make_unique<Plans>(bins_, input_, allocate())) {
  if (bins_ == dimensions) return;
  for (std::size_t k = 0; k < bins_; ++k) {  // t[k] = (1 + exp(-2 pi i k / h)) / 4
    const double angle =
        -2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(bins_);
    twiddles_[k] = static_cast<float>((1 + std::cos(angle)) / 4);
    twiddles_[bins_ + k] = static_cast<float>(std::sin(angle) / 4);
  }
}

ShuffledConvolution::~ShuffledConvolution() = default;

ShuffledConvolution::Buffer ShuffledConvolution::allocate() const {
  Buffer buffer(fftwf_alloc_real(length()), fftwf_free);
  if (!buffer) throw std::bad_alloc();
  return buffer;
}

void ShuffledConvolution::transform(const Buffer& v, const Order& order, Buffer& spectrum) {
  if (bins_ == dimensions_) {
    std::fill_n(input_.get(), 2 * bins_, 0);
    for (std::size_t i = 0; i < dimensions_; ++i) input_[2 * i] = v[order[i]];
  } else {
    shuffle(v.get(), order.data(), input_.get(), dimensions_);
  }
  fftwf_execute_dft(plans_->forward, as_complex(input_), as_complex(spectrum));
  std::copy_n(spectrum.get(), 2, spectrum.get() + 2 * bins_);
}

void ShuffledConvolution::convolve(const Buffer& a, const Buffer& b, float scale, Buffer& out) {
  multiply_spectra(a.get(), b.get(), twiddles_.data(), scale / static_cast<float>(bins_),
                   input_.get(), bins_);
  fftwf_execute_dft(plans_->backward, as_complex(input_), as_complex(out));
  if (bins_ != dimensions_) return;
  for (std::size_t i = 0; i < dimensions_; ++i) out[i] = out[2 * i];
}

}  // namespace syntagma
