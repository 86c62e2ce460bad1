// Sparse rows in the order that suits products with a panel too large for the cache.
#pragma once

#include "syntagma/vectors/sparse.hpp"

namespace syntagma {

/// kPanelWidth dense vectors as the columns of a matrix, each row of which is two cache lines.
class Panel {
 public:
  explicit Panel(std::size_t rows) : lines_(rows) {}

  MatrixView<float> view() {
    return {lines_.data()->values, lines_.size(), kPanelWidth, kPanelWidth};
  }
  MatrixView<const float> view() const {
    return {lines_.data()->values, lines_.size(), kPanelWidth, kPanelWidth};
  }

 private:
  struct alignas(64) Line {
    float values[kPanelWidth];
  };
  std::vector<Line> lines_;
};

/// The rows of `vectors`, kPanelWidth to a panel; the last is filled up with zeros.
std::vector<Panel> to_panels(MatrixView<const float> vectors);

/// The entries of A by bands of rows, and within a band by tiles of columns.
class TiledRows {
 public:
  TiledRows(const SparseWeights& a, std::size_t columns);

  /// sum += AᵀA x.
  void add_gram_product(const Panel& x, Panel& sum) const;
  /// As project_rows(), for the first `count` vectors of the panels.
  Matrix project(std::span<const Panel> basis, std::size_t count) const;

 private:
  void multiply_band(std::size_t band, const Panel& x, Panel& y) const;

  std::size_t height_;
  std::vector<std::size_t> band_starts_;
  std::vector<std::uint16_t> rows_;  ///< within the band
  std::vector<std::uint32_t> columns_;
  std::vector<float> values_;
};

}  // namespace syntagma
