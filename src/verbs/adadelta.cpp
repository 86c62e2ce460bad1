#include "syntagma/verbs/adadelta.hpp"

#include <algorithm>
#include <cmath>

#include "core/interrupt.hpp"
#include "syntagma/core/simd.hpp"
#include "verbs/rows.hpp"

namespace syntagma {
namespace {

SYNTAGMA_VECTORIZED void adadelta_step(float* x, const float* g, float* gradients, float* steps,
                                       std::size_t n, float rho, float epsilon) {
#pragma omp simd
  for (std::size_t i = 0; i < n; ++i) {
    gradients[i] = rho * gradients[i] + (1 - rho) * g[i] * g[i];
    const float step = std::sqrt((steps[i] + epsilon) / (gradients[i] + epsilon)) * g[i];
    steps[i] = rho * steps[i] + (1 - rho) * step * step;
    x[i] -= step;
  }
}

}  // namespace

void Adadelta::step(std::span<float> array, std::span<const float> gradient, std::size_t offset) {
  interruption_point();
  if (array.size() != steps_.size() || offset + gradient.size() > array.size()) {
    throw std::logic_error("a gradient does not fit its array");
  }
  adadelta_step(array.data() + offset, gradient.data(), gradients_.data() + offset,
                steps_.data() + offset, gradient.size(), rho_, epsilon_);
}

std::vector<std::vector<std::uint32_t>> shuffled_batches(std::size_t count, std::size_t batch,
                                                         Random& random) {
  const std::vector<std::uint32_t> rows = shuffled_rows(count, random);
  std::vector<std::vector<std::uint32_t>> batches;
  for (std::size_t first = 0; first < count; first += batch) {
    batches.emplace_back(rows.data() + first, rows.data() + std::min(count, first + batch));
  }
  return batches;
}

bool LossCurve::record(double fit, double check) {
  const bool lowest = losses_.empty() || check < lowest_;
  if (lowest) lowest_ = check;
  losses_.push_back(static_cast<float>(fit));
  losses_.push_back(static_cast<float>(check));
  return lowest;
}

}  // namespace syntagma
