#include "syntagma/vectors/finishing.hpp"

#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/corpus/word_keys.hpp"

namespace syntagma {

void apply_exponent(MatrixView<float> rows, std::span<const double> singular_values,
                    double exponent) {
  std::vector<float> scales;
  for (const double value : singular_values) {
    scales.push_back(value > 0 ? static_cast<float>(std::pow(value, exponent - 1)) : 0);
  }
  for (std::size_t r = 0; r < rows.rows; ++r) {
    for (std::size_t c = 0; c < rows.cols; ++c) rows(r, c) *= scales[c];
  }
}

void center_rows(MatrixView<float> rows, std::size_t fitted) {
  const auto is_zero = [&](std::size_t r) { return dot(rows.row(r), rows.row(r)) == 0; };
  std::vector<double> sum(rows.cols);
  std::size_t count = 0;
  for (std::size_t r = 0; r < fitted; ++r) {
    if (!is_zero(r)) ++count;
    for (std::size_t c = 0; c < rows.cols; ++c) sum[c] += rows(r, c);
  }
  if (count == 0) return;
  const std::vector<float> total(sum.begin(), sum.end());
  for (std::size_t r = 0; r < rows.rows; ++r) {
    if (is_zero(r)) continue;
    add_scaled(rows.row(r), -1 / static_cast<float>(count), total);
    normalize(rows.row(r));
  }
}

Space join_spaces(const Space& first, const Space& second, double weight) {
  Space joined{first.labels};
  for (std::uint32_t row = 0; row < second.labels.size(); ++row) {
    joined.labels.intern(second.labels[row]);
  }
  joined.vectors = Matrix(joined.labels.size(), first.dimensions() + second.dimensions());
  const auto place = [](std::span<const float> from, double share, std::span<float> to) {
    const double squares = dot(from, from);
    if (squares > 0) add_scaled(to, static_cast<float>(std::sqrt(share / squares)), from);
  };
  for (std::uint32_t row = 0; row < joined.labels.size(); ++row) {
    const std::span<float> vector = joined.vectors.row(row);
    place(vector_of_word(first, joined.labels[row]), 1 - weight, vector.first(first.dimensions()));
    place(vector_of_word(second, joined.labels[row]), weight, vector.last(second.dimensions()));
    normalize(vector);
  }
  return joined;
}

}  // namespace syntagma
