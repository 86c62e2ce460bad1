// A vector space: one row of a matrix for each word, or for each triple.
#pragma once

#include <span>
#include <string_view>

#include "syntagma/core/matrix.hpp"
#include "syntagma/core/string_index.hpp"

namespace syntagma {

struct Space {
  StringIndex labels;  ///< labels[i] names row i, as in "write::v"
  Matrix vectors;

  std::size_t dimensions() const { return vectors.cols(); }

  /// The vector of `label`; empty if it has none.
  std::span<const float> find(std::string_view label) const {
    const auto row = labels.find(label);
    return row ? vectors.row(*row) : std::span<const float>{};
  }
};

}  // namespace syntagma
