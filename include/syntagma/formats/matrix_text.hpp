// Rows of a matrix as text, for other tools.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace syntagma {

enum class MatrixText {
  tsv,                 ///< the numbers alone
  libsvm,              ///< "label 1:x 2:y", without the zeros
  precomputed_kernel,  ///< "label 0:row 1:x 2:y", for `svm-train -t 4`
};

/// Replaces `line` by row number `row`, from 0, and its newline. Numbers read back exactly.
void format_matrix_row(std::string& line, MatrixText format, std::string_view label,
                       std::size_t row, std::span<const float> values);
void format_matrix_row(std::string& line, MatrixText format, std::string_view label,
                       std::size_t row, std::span<const double> values);

/// A finite number such as "+1" or "2.5e-3"; empty for any other text.
std::optional<double> parse_libsvm_number(std::string_view text);

struct LibsvmLabels {
  std::vector<std::string> numbers;
  std::string legend;  ///< "1 = DESC, 2 = LOC"; empty if the labels were numbers already
};

/// Labels that are not all numbers are numbered from 1: first the classes of `training` in sorted
/// order, so that a test set gets its training set's numbers, and then any others.
LibsvmLabels libsvm_labels(std::span<const std::string> labels,
                           std::span<const std::string> training);

}  // namespace syntagma
