// Rows of a sparse matrix.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// Row r is entries starts[r] .. starts[r + 1], in no particular order of columns.
template <class T>
struct SparseRows {
  std::vector<std::uint64_t> starts{0};
  std::vector<std::uint32_t> columns;
  std::vector<T> values;

  std::size_t rows() const { return starts.size() - 1; }
  void end_row() { starts.push_back(columns.size()); }
};

using SparseCounts = SparseRows<std::uint32_t>;
using SparseWeights = SparseRows<float>;

/// Sparse products take this many dense vectors at a time, which a CPU's registers can hold.
constexpr std::size_t kPanelWidth = 32;

/// A Bᵀ: each row of `a` in the basis that the rows of `basis` form.
Matrix project_rows(const SparseWeights& a, MatrixView<const float> basis);

/// X AᵀA, where A is the `blocks` one above another and X has kPanelWidth rows.
Matrix multiply_by_gram(std::span<const SparseWeights> blocks, MatrixView<const float> x);

}  // namespace syntagma
