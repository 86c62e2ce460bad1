#include "syntagma/vectors/sparse.hpp"

#include <algorithm>

#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

/// One column's numbers from kPanelWidth dense vectors: two whole cache lines.
struct alignas(64) PanelLine {
  using Lanes = float __attribute__((vector_size(32)));
  static constexpr std::size_t kLanes = 8, kGroups = kPanelWidth / kLanes;
  Lanes groups[kGroups];

  float get(std::size_t i) const { return groups[i / kLanes][i % kLanes]; }
  void set(std::size_t i, float value) { groups[i / kLanes][i % kLanes] = value; }
};

std::vector<PanelLine> to_panel(MatrixView<const float> vectors) {
  std::vector<PanelLine> panel(vectors.cols);
  for (std::size_t c = 0; c < vectors.cols; ++c) {
    for (std::size_t i = 0; i < vectors.rows; ++i) panel[c].set(i, vectors(i, c));
  }
  return panel;
}

/// y = a_r X for each row. Then, with `scatter`, out += a_rᵀ y while the row is still in the cache;
/// without it, out[r] = y.
SYNTAGMA_VECTORIZED void panel_product(const SparseWeights& a, const PanelLine* x, PanelLine* out,
                                       bool scatter) {
  const std::uint32_t* columns = a.columns.data();
  const float* values = a.values.data();
  for (std::size_t r = 0; r < a.rows(); ++r) {
    const std::size_t begin = a.starts[r], end = a.starts[r + 1];
    PanelLine::Lanes y[PanelLine::kGroups] = {};
    for (std::size_t e = begin; e < end; ++e) {
      const PanelLine& line = x[columns[e]];
      for (std::size_t g = 0; g < PanelLine::kGroups; ++g) y[g] += values[e] * line.groups[g];
    }
    if (!scatter) {
      for (std::size_t g = 0; g < PanelLine::kGroups; ++g) out[r].groups[g] = y[g];
      continue;
    }
    for (std::size_t e = begin; e < end; ++e) {
      PanelLine& line = out[columns[e]];
      const float value = values[e];
      for (std::size_t g = 0; g < PanelLine::kGroups; ++g) line.groups[g] += value * y[g];
    }
  }
}

}  // namespace

Matrix project_rows(const SparseWeights& a, MatrixView<const float> basis) {
  Matrix result(a.rows(), basis.rows);
  std::vector<PanelLine> lines(a.rows());
  for (std::size_t first = 0; first < basis.rows; first += kPanelWidth) {
    const std::size_t width = std::min(kPanelWidth, basis.rows - first);
    panel_product(a, to_panel(basis.block(first, 0, width, basis.cols)).data(), lines.data(),
                  false);
    for (std::size_t r = 0; r < a.rows(); ++r) {
      for (std::size_t i = 0; i < width; ++i) result(r, first + i) = lines[r].get(i);
    }
  }
  return result;
}

Matrix multiply_by_gram(std::span<const SparseWeights> blocks, MatrixView<const float> x) {
  const std::vector<PanelLine> panel = to_panel(x);
  std::vector<PanelLine> sums(x.cols);
  for (const SparseWeights& block : blocks) panel_product(block, panel.data(), sums.data(), true);
  Matrix result(x.rows, x.cols);
  for (std::size_t c = 0; c < x.cols; ++c) {
    for (std::size_t i = 0; i < x.rows; ++i) result(i, c) = sums[c].get(i);
  }
  return result;
}

}  // namespace syntagma
