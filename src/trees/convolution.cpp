// A real vector of even length m is transformed as h = m / 2 complex numbers, x[2n] + i x[2n + 1].
// FFTW's real transforms take twice as long, because they untangle the two halves each time; here
// the product of two spectra does that on its way. An odd length gets a full complex transform.
#include "trees/convolution.hpp"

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

std::vector<std::uint32_t> permutation(std::size_t size, std::uint64_t seed, std::uint64_t which) {
  std::vector<std::uint32_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  Random(seed, "tree-permutation", which).shuffle(order);
  return order;
}

/// out[k] = z[-k mod bins].
SYNTAGMA_VECTORIZED void reverse_bins(const float* __restrict z, float* __restrict out,
                                      std::size_t bins) {
  constexpr std::size_t kBinBytes = 2 * sizeof(float);
  std::memcpy(out, z, kBinBytes);
  for (std::size_t k = 1; k < bins; ++k) std::memcpy(out + 2 * k, z + 2 * (bins - k), kBinBytes);
}

// out[k] = scale (a[k] b[k] - t[k] (a[k] - conj a[-k]) (b[k] - conj b[-k]))
SYNTAGMA_VECTORIZED void multiply_spectra(const float* a, const float* a_reversed, const float* b,
                                          const float* b_reversed, const float* t, float scale,
                                          float* out, std::size_t bins) {
#pragma omp simd
  for (std::size_t k = 0; k < bins; ++k) {
    const std::size_t re = 2 * k, im = 2 * k + 1;
    const float x_re = a[re] - a_reversed[re], x_im = a[im] + a_reversed[im];
    const float y_re = b[re] - b_reversed[re], y_im = b[im] + b_reversed[im];
    const float p_re = x_re * y_re - x_im * y_im, p_im = x_re * y_im + x_im * y_re;
    out[re] = scale * (a[re] * b[re] - a[im] * b[im] - t[re] * p_re + t[im] * p_im);
    out[im] = scale * (a[re] * b[im] + a[im] * b[re] - t[re] * p_im - t[im] * p_re);
  }
}

}  // namespace

// Estimated plans on FFTW's own aligned arrays: measured plans would differ from run to run.
struct ShuffledConvolution::Plans {
  explicit Plans(std::size_t bins)
      : in(fftwf_alloc_real(2 * bins), fftwf_free), out(fftwf_alloc_real(2 * bins), fftwf_free) {
    if (!in || !out) throw std::bad_alloc();
    const std::scoped_lock lock(planner_mutex);
    const auto plan = [&](int sign) {
      return fftwf_plan_dft_1d(static_cast<int>(bins), reinterpret_cast<fftwf_complex*>(in.get()),
                               reinterpret_cast<fftwf_complex*>(out.get()), sign, FFTW_ESTIMATE);
    };
    forward = plan(FFTW_FORWARD);
    backward = plan(FFTW_BACKWARD);
  }
  ~Plans() {
    const std::scoped_lock lock(planner_mutex);
    fftwf_destroy_plan(forward);
    fftwf_destroy_plan(backward);
  }

  std::unique_ptr<float, void (*)(void*)> in, out;
  fftwf_plan forward, backward;
};

ShuffledConvolution::ShuffledConvolution(std::size_t dimensions, std::uint64_t seed)
    : bins_(dimensions % 2 == 0 ? dimensions / 2 : dimensions),
      plans_(std::make_unique<Plans>(bins_)),
      left_order_(permutation(dimensions, seed, 0)),
      right_order_(permutation(dimensions, seed, 1)),
      twiddles_(2 * bins_),
      a_reversed_(2 * bins_),
      b_reversed_(2 * bins_) {
  if (bins_ == dimensions) return;
  for (std::size_t k = 0; k < bins_; ++k) {  // t[k] = (1 + exp(-2 pi i k / h)) / 4
    const double angle =
        -2 * std::numbers::pi * static_cast<double>(k) / static_cast<double>(bins_);
    twiddles_[2 * k] = static_cast<float>((1 + std::cos(angle)) / 4);
    twiddles_[2 * k + 1] = static_cast<float>(std::sin(angle) / 4);
  }
}

ShuffledConvolution::~ShuffledConvolution() = default;

void ShuffledConvolution::transform(std::span<const float> v,
                                    const std::vector<std::uint32_t>& order, Spectrum& out) {
  float* const in = plans_->in.get();
  if (bins_ == v.size()) {
    std::fill_n(in, 2 * bins_, 0);
    for (std::size_t i = 0; i < v.size(); ++i) in[2 * i] = v[order[i]];
  } else {
#pragma omp simd
    for (std::size_t i = 0; i < v.size(); ++i) in[i] = v[order[i]];
  }
  fftwf_execute(plans_->forward);
  out.assign(plans_->out.get(), plans_->out.get() + 2 * bins_);
}

void ShuffledConvolution::convolve(const Spectrum& a, const Spectrum& b, float scale,
                                   std::span<float> out) {
  reverse_bins(a.data(), a_reversed_.data(), bins_);
  reverse_bins(b.data(), b_reversed_.data(), bins_);
  multiply_spectra(a.data(), a_reversed_.data(), b.data(), b_reversed_.data(), twiddles_.data(),
                   scale / static_cast<float>(bins_), plans_->in.get(), bins_);
  fftwf_execute(plans_->backward);
  if (bins_ == out.size()) {
    for (std::size_t i = 0; i < out.size(); ++i) out[i] = plans_->out.get()[2 * i];
  } else {
    std::copy_n(plans_->out.get(), out.size(), out.begin());
  }
}

}  // namespace syntagma
