#include "syntagma/vectors/sparse.hpp"

#include <algorithm>

#include "core/transpose.hpp"
#include "syntagma/core/simd.hpp"
#include "vectors/panel.hpp"

namespace syntagma {
namespace {

/// y = a_r X for each row. Then, with `scatter`, out += a_rᵀ y while the row is still in the cache;
/// without it, out[r] = y.
SYNTAGMA_VECTORIZED void panel_product(const SparseWeights& a, const float* x, float* out,
                                       bool scatter) {
  constexpr std::size_t kAhead = 12;
  const std::uint32_t* columns = a.columns.data();
  const float* values = a.values.data();
  const std::size_t last = a.columns.size() - 1;
  const auto prefetch = [&](const float* panel, std::size_t e) __attribute__((always_inline)) {
    const float* later = panel + columns[std::min(e + kAhead, last)] * kPanelWidth;
    __builtin_prefetch(later);
    __builtin_prefetch(later + kPanelWidth / 2);
  };
  for (std::size_t r = 0; r < a.rows(); ++r) {
    const std::size_t begin = a.starts[r], end = a.starts[r + 1];
    float y[kPanelWidth] = {};
    for (std::size_t e = begin; e < end; ++e) {
      prefetch(x, e);
      const float* line = x + columns[e] * kPanelWidth;
      const float value = values[e];
#pragma omp simd
      for (std::size_t k = 0; k < kPanelWidth; ++k) y[k] += value * line[k];
    }
    if (!scatter) {
      std::ranges::copy(y, out + r * kPanelWidth);
      continue;
    }
    for (std::size_t e = begin; e < end; ++e) {
      prefetch(out, e);
      float* line = out + columns[e] * kPanelWidth;
      const float value = values[e];
#pragma omp simd
      for (std::size_t k = 0; k < kPanelWidth; ++k) line[k] += value * y[k];
    }
  }
}

}  // namespace

std::vector<Panel> to_panels(MatrixView<const float> vectors) {
  std::vector<Panel> panels;
  for (std::size_t first = 0; first < vectors.rows; first += kPanelWidth) {
    const std::size_t count = std::min(kPanelWidth, vectors.rows - first);
    transpose_into(panels.emplace_back(vectors.cols).view(),
                   vectors.block(first, 0, count, vectors.cols));
  }
  return panels;
}

void add_gram_product(const SparseWeights& a, const Panel& x, Panel& sum) {
  panel_product(a, x.view().data, sum.view().data, true);
}

Matrix project_on_panels(const SparseWeights& a, std::span<const Panel> basis, std::size_t count) {
  Matrix result(a.rows(), count);
  Panel y(a.rows());
  for (std::size_t first = 0; first < count; first += kPanelWidth) {
    panel_product(a, basis[first / kPanelWidth].view().data, y.view().data, false);
    for (std::size_t r = 0; r < a.rows(); ++r)
      std::copy_n(&y.view()(r, 0), std::min(kPanelWidth, count - first), &result(r, first));
  }
  return result;
}

Matrix project_rows(const SparseWeights& a, MatrixView<const float> basis) {
  return project_on_panels(a, to_panels(basis), basis.rows);
}

Matrix multiply_by_gram(std::span<const SparseWeights> blocks, MatrixView<const float> x) {
  Matrix result(x.rows, x.cols);
  Panel panel(x.cols), sum(x.cols);
  transpose_into(panel.view(), x);
  for (const SparseWeights& block : blocks) add_gram_product(block, panel, sum);
  transpose_into(result, sum.view().block(0, 0, x.cols, x.rows));
  return result;
}

}  // namespace syntagma
