#include "vectors/tiled_rows.hpp"

#include <algorithm>
#include <numeric>

#include "core/transpose.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

/// The lines of one band and one tile take 384 kB.
constexpr std::size_t kBandRows = 1024, kTileColumns = 2048;
constexpr std::size_t kEntriesAhead = 16;

/// to[targets[e]] += values[e] from[sources[e]], in lines of a panel. The lines `columns` of
/// `wide`, which is one of the two, are fetched early.
template <class Target, class Source>
[[gnu::always_inline]] inline void add_lines(float* to, const Target* targets, const float* from,
                                             const Source* sources, const float* values,
                                             std::size_t count, const float* wide,
                                             const std::uint32_t* columns) {
  using Lanes = float __attribute__((vector_size(64)));
  static_assert(2 * sizeof(Lanes) == kPanelWidth * sizeof(float));
  for (std::size_t e = 0; e < count; ++e) {
    const float* later = wide + columns[e + kEntriesAhead] * kPanelWidth;
    __builtin_prefetch(later);
    __builtin_prefetch(later + kPanelWidth / 2);
    auto* target = reinterpret_cast<Lanes*>(to + targets[e] * kPanelWidth);
    const auto* source = reinterpret_cast<const Lanes*>(from + sources[e] * kPanelWidth);
    const float value = values[e];
    target[0] += value * source[0];
    target[1] += value * source[1];
  }
}

struct BandEntries {
  const std::uint16_t* rows;
  const std::uint32_t* columns;
  const float* values;
  std::size_t count;
};

SYNTAGMA_VECTORIZED void add_band_product(BandEntries a, const float* x, float* y) {
  add_lines(y, a.rows, x, a.columns, a.values, a.count, x, a.columns);
}

SYNTAGMA_VECTORIZED void add_transposed_product(BandEntries a, const float* y, float* sum) {
  add_lines(sum, a.columns, y, a.rows, a.values, a.count, sum, a.columns);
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

TiledRows::TiledRows(const SparseWeights& a, std::size_t columns)
    : height_(a.rows()),
      band_starts_{0},
      rows_(a.values.size()),
      columns_(a.values.size() + kEntriesAhead),
      values_(a.values.size()) {
  for (std::size_t first = 0; first < height_; first += kBandRows) {
    const std::size_t end = std::min(first + kBandRows, height_);
    std::vector<std::size_t> next(columns / kTileColumns + 2);
    next[0] = a.starts[first];
    for (auto e = a.starts[first]; e < a.starts[end]; ++e) ++next[a.columns[e] / kTileColumns + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (std::size_t r = first; r < end; ++r) {
      for (auto e = a.starts[r], stop = a.starts[r + 1]; e < stop; ++e) {
        const std::size_t place = next[a.columns[e] / kTileColumns]++;
        rows_[place] = static_cast<std::uint16_t>(r - first);
        columns_[place] = a.columns[e];
        values_[place] = a.values[e];
      }
    }
    band_starts_.push_back(a.starts[end]);
  }
}

void TiledRows::multiply_band(std::size_t band, const Panel& x, Panel& y) const {
  const std::size_t at = band_starts_[band], count = band_starts_[band + 1] - at;
  std::fill_n(y.view().data, kBandRows * kPanelWidth, 0.0F);
  add_band_product({rows_.data() + at, columns_.data() + at, values_.data() + at, count},
                   x.view().data, y.view().data);
}

void TiledRows::add_gram_product(const Panel& x, Panel& sum) const {
  Panel y(kBandRows);
  for (std::size_t band = 0; band + 1 < band_starts_.size(); ++band) {
    multiply_band(band, x, y);
    const std::size_t at = band_starts_[band], count = band_starts_[band + 1] - at;
    add_transposed_product({rows_.data() + at, columns_.data() + at, values_.data() + at, count},
                           y.view().data, sum.view().data);
  }
}

Matrix TiledRows::project(std::span<const Panel> basis, std::size_t count) const {
  Matrix result(height_, count);
  Panel y(kBandRows);
  for (std::size_t first = 0; first < count; first += kPanelWidth) {
    for (std::size_t top = 0; top < height_; top += kBandRows) {
      multiply_band(top / kBandRows, basis[first / kPanelWidth], y);
      for (std::size_t r = top; r < std::min(top + kBandRows, height_); ++r)
        std::copy_n(&y.view()(r - top, 0), std::min(kPanelWidth, count - first), &result(r, first));
    }
  }
  return result;
}

}  // namespace syntagma
