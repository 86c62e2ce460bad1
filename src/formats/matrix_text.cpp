#include "syntagma/formats/matrix_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "syntagma/core/string_index.hpp"

namespace syntagma {
namespace {

template <class T>
void append_shortest(std::string& line, T value) {
  char digits[32];
  line.append(digits, std::to_chars(digits, std::end(digits), value).ptr);
}

template <class T>
void format_row_of(std::string& line, MatrixText format, std::string_view label, std::size_t row,
                   std::span<const T> values) {
  line = format == MatrixText::tsv ? "" : label;
  if (format == MatrixText::precomputed_kernel) line += fmt::format(" 0:{}", row + 1);
  for (std::size_t column = 0; column < values.size(); ++column) {
    if (format == MatrixText::libsvm && values[column] == 0) continue;
    if (format != MatrixText::tsv) {
      line += ' ';
      append_shortest(line, column + 1);
      line += ':';
    } else if (column > 0) {
      line += '\t';
    }
    // LIBSVM refuses a number that underflows a double.
    append_shortest(line, std::abs(values[column]) < 1e-300 ? 0 : values[column]);
  }
  line += '\n';
}

bool is_libsvm_number(std::string_view label) { return parse_libsvm_number(label).has_value(); }

}  // namespace

std::optional<double> parse_libsvm_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
  return value;
}

void format_matrix_row(std::string& line, MatrixText format, std::string_view label,
                       std::size_t row, std::span<const float> values) {
  format_row_of(line, format, label, row, values);
}

void format_matrix_row(std::string& line, MatrixText format, std::string_view label,
                       std::size_t row, std::span<const double> values) {
  format_row_of(line, format, label, row, values);
}

LibsvmLabels libsvm_labels(std::span<const std::string> labels,
                           std::span<const std::string> training) {
  if (std::ranges::all_of(labels, is_libsvm_number) &&
      std::ranges::all_of(training, is_libsvm_number)) {
    return {{labels.begin(), labels.end()}};
  }
  StringIndex classes;
  for (const auto group : {training, labels}) {
    for (const std::string& name : std::set(group.begin(), group.end())) classes.intern(name);
  }
  LibsvmLabels numbered;
  for (const std::string& name : labels)
    numbered.numbers.push_back(std::to_string(classes.intern(name) + 1));
  std::vector<std::string> legend;
  for (std::uint32_t c = 0; c < classes.size(); ++c) {
    legend.push_back(fmt::format("{} = {}", c + 1, classes[c]));
  }
  numbered.legend = fmt::to_string(fmt::join(legend, ", "));
  return numbered;
}

}  // namespace syntagma
