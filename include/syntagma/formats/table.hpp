// The one reader of tables: benchmarks as published, and users' own as spreadsheets save them.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntagma/core/error.hpp"
#include "syntagma/formats/text_file.hpp"

namespace syntagma {

struct TableRow {
  std::size_t line = 0;            ///< where the row begins, from 1
  std::vector<std::string> cells;  ///< without their quotes and surrounding blanks

  /// Without the empty cells at its end, with which spreadsheets pad it.
  std::size_t width() const;
};

/// A finite number, with a decimal point or a decimal comma.
std::optional<double> parse_number(std::string_view text);

/// The place, from 0, of a column that is given by its number from 1; none for a name.
std::optional<std::size_t> column_of_number(std::string_view name);

/// A table in memory. Empty rows are dropped. Every refusal is an InputError that names the line.
///
/// Between tabs or spaces, quotes are removed only if the whole file uses them as CSV does;
/// otherwise, as in the STS files, a quotation mark is part of its sentence.
class Table {
 public:
  /// The separator is detected: tabs, commas, semicolons or runs of blanks.
  explicit Table(const TextFile& file);

  /// Looks near the top for a row with all of `names`, ignoring case, blanks and punctuation. If
  /// there is one it becomes the header, the title above it is dropped, and a row that does not
  /// fit under it is refused. If not, nothing changes, so several layouts can be tried in turn.
  bool find_header(std::span<const std::string> names);

  /// The same, but refuses a table without such a row, naming a missing column.
  void require_header(std::span<const std::string> names);

  /// For a table without a header: drops, with a warning, the rows above the first one that has
  /// `cells` cells, and refuses any later row that has not.
  void require_width(std::size_t cells);

  std::optional<std::size_t> find_column(std::string_view name) const;
  /// By name, or else by number from 1. Refuses a name that the header has not, or has twice.
  std::size_t column(std::string_view name) const;

  /// Its cells; none until one is found.
  std::span<const std::string> header() const { return header_.cells; }

  /// The rows below the header; all of them until one is found.
  std::span<const TableRow> rows() const { return rows_; }

  /// These refuse a cell that is missing or empty, and one that is not a number.
  const std::string& text(const TableRow& row, std::size_t column) const;
  double number(const TableRow& row, std::size_t column) const;

  Location where(const TableRow& row) const { return {file_, row.line}; }

 private:
  std::string describe(std::size_t column) const;

  std::string file_;
  char separator_;
  TableRow header_;
  std::vector<TableRow> rows_;
};

}  // namespace syntagma
