#include "trees/convolution.hpp"

#include <fftw3.h>

#include <algorithm>
#include <mutex>
#include <new>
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

SYNTAGMA_VECTORIZED void multiply_spectra(const float* a, const float* b, float scale, float* out,
                                          std::size_t bins) {
#pragma omp simd
  for (std::size_t k = 0; k < bins; ++k) {
    out[2 * k] = scale * (a[2 * k] * b[2 * k] - a[2 * k + 1] * b[2 * k + 1]);
    out[2 * k + 1] = scale * (a[2 * k] * b[2 * k + 1] + a[2 * k + 1] * b[2 * k]);
  }
}

}  // namespace

// Estimated plans on FFTW's own aligned arrays: measured plans would differ from run to run.
struct ShuffledConvolution::Plans {
  explicit Plans(std::size_t size)
      : bins(size / 2 + 1),
        signal(fftwf_alloc_real(size), fftwf_free),
        spectrum(fftwf_alloc_real(2 * bins), fftwf_free) {
    if (!signal || !spectrum) throw std::bad_alloc();
    const std::scoped_lock lock(planner_mutex);
    auto* const complex = reinterpret_cast<fftwf_complex*>(spectrum.get());
    const unsigned flags = FFTW_ESTIMATE | FFTW_DESTROY_INPUT;
    forward = fftwf_plan_dft_r2c_1d(static_cast<int>(size), signal.get(), complex, flags);
    backward = fftwf_plan_dft_c2r_1d(static_cast<int>(size), complex, signal.get(), flags);
  }
  ~Plans() {
    const std::scoped_lock lock(planner_mutex);
    fftwf_destroy_plan(forward);
    fftwf_destroy_plan(backward);
  }

  std::size_t bins;
  std::unique_ptr<float, void (*)(void*)> signal, spectrum;
  fftwf_plan forward, backward;
};

ShuffledConvolution::ShuffledConvolution(std::size_t dimensions, std::uint64_t seed)
    : plans_(std::make_unique<Plans>(dimensions)),
      left_order_(permutation(dimensions, seed, 0)),
      right_order_(permutation(dimensions, seed, 1)) {}

ShuffledConvolution::~ShuffledConvolution() = default;

void ShuffledConvolution::left(std::span<const float> a, Spectrum& out) {
  transform(a, left_order_, out);
}

void ShuffledConvolution::right(std::span<const float> b, Spectrum& out) {
  transform(b, right_order_, out);
}

void ShuffledConvolution::transform(std::span<const float> v,
                                    const std::vector<std::uint32_t>& order, Spectrum& out) {
  float* const signal = plans_->signal.get();
#pragma omp simd
  for (std::size_t i = 0; i < v.size(); ++i) signal[i] = v[order[i]];
  fftwf_execute(plans_->forward);
  out.assign(plans_->spectrum.get(), plans_->spectrum.get() + 2 * plans_->bins);
}

void ShuffledConvolution::convolve(const Spectrum& a, const Spectrum& b, float scale,
                                   std::span<float> out) {
  multiply_spectra(a.data(), b.data(), scale / static_cast<float>(out.size()),
                   plans_->spectrum.get(), plans_->bins);
  fftwf_execute(plans_->backward);
  std::copy_n(plans_->signal.get(), out.size(), out.begin());
}

}  // namespace syntagma
