// A table in memory: named columns of equal length.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace syntagma {

using Numbers = std::vector<double>;
using Integers = std::vector<std::int64_t>;
using Texts = std::vector<std::string>;

struct Column {
  using Values = std::variant<Numbers, Integers, Texts>;
  std::string name;
  Values values;

  std::size_t size() const;
  /// A cell as text: numbers in their shortest exact form, NaN as an empty string.
  std::string text(std::size_t row) const;
};

class ResultTable {
 public:
  /// Throws std::logic_error unless the column is as long as the others.
  ResultTable& add(std::string name, Column::Values values);

  /// Adds the rows of `other`. A column that one of the two lacks is filled with NaN or empty
  /// text. Where the two disagree on a column's type, integers give way to numbers and numbers to
  /// text.
  void append(const ResultTable& other);

  /// The given rows, in the given order.
  ResultTable select(const std::vector<std::size_t>& rows) const;

  std::size_t rows() const { return columns_.empty() ? 0 : columns_.front().size(); }
  const std::vector<Column>& columns() const { return columns_; }
  /// Null if there is no such column.
  const Column* find(std::string_view name) const;
  /// Throws std::runtime_error if there is no such column.
  const Column& column(std::string_view name) const;
  const Numbers& numbers(std::string_view name) const;
  const Integers& integers(std::string_view name) const;
  const Texts& texts(std::string_view name) const;

 private:
  std::vector<Column> columns_;
};

}  // namespace syntagma
