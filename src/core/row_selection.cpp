#include "syntagma/core/row_selection.hpp"

namespace syntagma {

Matrix gather_rows(MatrixView<const float> from, std::span<const std::uint32_t> rows) {
  std::vector<float> values;
  values.reserve(rows.size() * from.cols);
  for (const std::uint32_t r : rows) {
    if (r >= from.rows) throw std::logic_error("a row past the end of a matrix");
    values.insert(values.end(), from.row(r).begin(), from.row(r).end());
  }
  return {rows.size(), from.cols, std::move(values)};
}

}  // namespace syntagma
