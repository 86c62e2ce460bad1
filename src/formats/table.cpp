#include "syntagma/formats/table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/table_split.hpp"
#include "formats/text_pieces.hpp"
#include "syntagma/formats/matrix_text.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kMaxTitleRows = 30;

/// "Human (mean)" and "human_mean" are both "humanmean".
std::string column_key(std::string_view name) {
  std::string key;
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z') {
      key += static_cast<char>(c - 'A' + 'a');
    } else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (c & 0x80) != 0) {
      key += c;
    }
  }
  return key.empty() ? std::string(name) : key;
}

std::vector<std::size_t> columns_named(const TableRow& header, std::string_view name) {
  const std::string key = column_key(name);
  std::vector<std::size_t> exact, loose;
  for (std::size_t c = 0; c < header.cells.size(); ++c) {
    if (header.cells[c] == name) exact.push_back(c);
    if (column_key(header.cells[c]) == key) loose.push_back(c);
  }
  return exact.empty() ? loose : exact;
}

/// The first of the top rows that has most of the names.
std::size_t likeliest_header(std::span<const TableRow> rows, std::span<const std::string> names) {
  std::size_t best = 0;
  std::ptrdiff_t most = 0;
  for (std::size_t r = 0; r < std::min(rows.size(), kMaxTitleRows); ++r) {
    const auto found = std::ranges::count_if(
        names, [&](const std::string& name) { return !columns_named(rows[r], name).empty(); });
    if (found > most) {
      most = found;
      best = r;
    }
  }
  return best;
}

[[noreturn]] void refuse_width(const Location& where, std::size_t found, std::size_t expected) {
  throw InputError(where, fmt::format("the row has {} cells, not {}", found, expected),
                   "give every row the same columns, and quote a cell that holds the separator");
}

}  // namespace

std::size_t TableRow::width() const {
  std::size_t filled = cells.size();
  while (filled > 0 && cells[filled - 1].empty()) --filled;
  return filled;
}

std::optional<double> parse_number(std::string_view text) {
  std::string plain(text);
  if (plain.starts_with("−")) plain.replace(0, std::string_view("−").size(), "-");
  std::ranges::replace(plain, ',', '.');
  return parse_libsvm_number(plain);
}

std::optional<std::size_t> column_of_number(std::string_view name) {
  if (!is_numeral(name) || name.size() > 5 || name[0] == '0') return {};
  return std::stoul(std::string(name)) - 1;
}

Table::Table(const TextFile& file)
    : file_(file.path), separator_(detect_separator(file)), rows_(split_rows(file, separator_)) {
  if (rows_.empty()) throw InputError({file_}, "the table has no rows", "check the file");
}

bool Table::find_header(std::span<const std::string> names) {
  const std::size_t at = likeliest_header(rows_, names);
  for (const std::string& name : names) {
    if (columns_named(rows_[at], name).empty()) return false;
  }
  header_ = std::move(rows_[at]);
  rows_.erase(rows_.begin(), rows_.begin() + static_cast<std::ptrdiff_t>(at) + 1);
  // Files joined with `cat` repeat their header.
  std::erase_if(rows_, [&](const TableRow& row) { return row.cells == header_.cells; });
  if (rows_.empty()) {
    throw InputError(where(header_), "the table has a header but no rows", "check the file");
  }
  const std::size_t width = header_.cells.size();
  for (const TableRow& row : rows_) {
    // Between blanks an empty cell leaves no trace, and would shift the ones after it.
    const std::size_t found = row.width();
    if (found > width || (separator_ == ' ' && found < width)) {
      refuse_width(where(row), found, width);
    }
  }
  return true;
}

void Table::require_header(std::span<const std::string> names) {
  if (find_header(names)) return;
  const TableRow& row = rows_[likeliest_header(rows_, names)];
  for (const std::string& name : names) {
    if (columns_named(row, name).empty()) {
      throw InputError(where(row), fmt::format("the header has no column \"{}\"", name),
                       suggest(name, row.cells));
    }
  }
}

void Table::require_width(std::size_t cells) {
  const auto first = std::ranges::find(rows_, cells, &TableRow::width);
  if (first == rows_.end() || first - rows_.begin() > std::ptrdiff_t{kMaxTitleRows}) {
    refuse_width(where(rows_.front()), rows_.front().width(), cells);
  }
  for (auto row = rows_.begin(); row != first; ++row) {
    warn(where(*row), fmt::format("this row has not {} cells, and is skipped as a title", cells));
  }
  rows_.erase(rows_.begin(), first);
  for (const TableRow& row : rows_) {
    if (row.width() != cells) refuse_width(where(row), row.width(), cells);
  }
}

std::optional<std::size_t> Table::find_column(std::string_view name) const {
  const auto found = columns_named(header_, name);
  if (found.size() > 1) {
    throw InputError(where(header_), fmt::format("two columns are called \"{}\"", name),
                     "rename one");
  }
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::size_t Table::column(std::string_view name) const {
  if (const auto found = find_column(name)) return *found;
  if (const auto numbered = column_of_number(name)) return *numbered;
  throw InputError(where(header_), fmt::format("the header has no column \"{}\"", name),
                   suggest(name, header_.cells));
}

std::string Table::describe(std::size_t column) const {
  return column < header_.cells.size() ? fmt::format("column \"{}\"", header_.cells[column])
                                       : fmt::format("column {}", column + 1);
}

const std::string& Table::text(const TableRow& row, std::size_t column) const {
  if (column >= row.cells.size() || row.cells[column].empty()) {
    throw InputError(where(row), describe(column) + " is empty", "fill it in or remove the row");
  }
  return row.cells[column];
}

double Table::number(const TableRow& row, std::size_t column) const {
  if (const auto value = parse_number(text(row, column))) return *value;
  throw InputError(
      where(row),
      fmt::format("\"{:.40}\" in {} is not a number", row.cells[column], describe(column)),
      "correct it or remove the row");
}

}  // namespace syntagma
