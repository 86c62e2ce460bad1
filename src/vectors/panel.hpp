// The products of sparse.hpp, for those who keep their dense vectors as these read them.
#pragma once

#include "syntagma/vectors/sparse.hpp"

namespace syntagma {

/// kPanelWidth dense vectors as the columns of a matrix, each row of which is two cache lines.
class Panel {
 public:
  explicit Panel(std::size_t rows) : lines_(rows) {}

  MatrixView<float> view() {
    return {reinterpret_cast<float*>(lines_.data()), lines_.size(), kPanelWidth, kPanelWidth};
  }
  MatrixView<const float> view() const {
    return {reinterpret_cast<const float*>(lines_.data()), lines_.size(), kPanelWidth, kPanelWidth};
  }

 private:
  struct alignas(64) Line {
    float values[kPanelWidth];
  };
  std::vector<Line> lines_;
};

/// The rows of `vectors`, kPanelWidth to a panel; the last is filled up with zeros.
std::vector<Panel> to_panels(MatrixView<const float> vectors);

/// sum += AᵀA x.
void add_gram_product(const SparseWeights& a, const Panel& x, Panel& sum);

/// As project_rows(), for the first `count` vectors of the panels.
Matrix project_on_panels(const SparseWeights& a, std::span<const Panel> basis, std::size_t count);

}  // namespace syntagma
