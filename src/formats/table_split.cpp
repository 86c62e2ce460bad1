#include "formats/table_split.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "syntagma/formats/limits.hpp"

namespace syntagma {
namespace {

enum class Quotes {
  literal,   ///< ordinary characters
  at_start,  ///< one that begins a cell opens a quotation; others are ordinary
  strict     ///< the same, but others are faults
};

struct SplitTable {
  std::vector<TableRow> rows;
  std::size_t broken_line = 0;  ///< the first row that cannot be read
  bool too_large = false;       ///< that row is past a limit; otherwise its quotes are at fault
};

class CellScanner {
 public:
  CellScanner(std::span<const std::string> lines, char separator, Quotes quotes)
      : lines_(lines), separator_(separator), quotes_(quotes) {}

  SplitTable scan() {
    SplitTable table;
    while (next_line()) {
      TableRow row{line_, {}};
      if (!read_row(row.cells)) {
        table.broken_line = row.line;
        table.too_large = is_too_large(row.cells);
        break;
      }
      if (!std::ranges::all_of(row.cells, &std::string::empty)) {
        cells_ += row.cells.size();
        table.rows.push_back(std::move(row));
      }
    }
    return table;
  }

 private:
  bool next_line() {
    if (line_ == lines_.size()) return false;
    rest_ = lines_[line_++];
    return true;
  }

  std::string_view blanks() const { return separator_ == '\t' ? " " : " \t"; }
  std::string_view separators() const {
    return separator_ == ' ' ? blanks() : std::string_view(&separator_, 1);
  }
  void skip_blanks() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(blanks()), rest_.size()));
  }

  bool is_too_large(const std::vector<std::string>& row) const {
    return row.size() >= kMaxTableColumns || cells_ + row.size() >= kMaxTableCells;
  }

  bool read_row(std::vector<std::string>& cells) {
    for (skip_blanks(); !is_too_large(cells); skip_blanks()) {
      const bool quoted = quotes_ != Quotes::literal && rest_.starts_with('"');
      if (!(quoted ? read_quoted(cells.emplace_back()) : read_bare(cells.emplace_back()))) {
        return false;
      }
      skip_blanks();
      if (rest_.empty()) return true;
      if (separator_ == ' ') continue;
      if (rest_.front() != separator_) return false;
      rest_.remove_prefix(1);
    }
    return false;
  }

  bool read_bare(std::string& cell) {
    const std::size_t end = std::min(rest_.find_first_of(separators()), rest_.size());
    cell = trimmed(rest_.substr(0, end));
    rest_.remove_prefix(end);
    return quotes_ != Quotes::strict || cell.find('"') == std::string::npos;
  }

  bool read_quoted(std::string& cell) {
    rest_.remove_prefix(1);
    for (;;) {
      const std::size_t quote = rest_.find('"');
      cell += rest_.substr(0, quote);
      if (quote == std::string_view::npos) {
        if (separator_ == ' ' || !next_line()) return false;
        cell += ' ';
        continue;
      }
      rest_.remove_prefix(quote + 1);
      if (!rest_.starts_with('"')) break;
      cell += '"';
      rest_.remove_prefix(1);
    }
    // Two stray quotation marks in different sentences must not swallow the tabs between them.
    if (separator_ == '\t' && cell.find('\t') != std::string::npos) return false;
    cell = std::string(trimmed(cell));
    return true;
  }

  std::span<const std::string> lines_;
  char separator_;
  Quotes quotes_;
  std::size_t line_ = 0, cells_ = 0;
  std::string_view rest_;
};

SplitTable split_table(std::span<const std::string> lines, char separator) {
  if (separator == ',' || separator == ';') {
    return CellScanner(lines, separator, Quotes::at_start).scan();
  }
  SplitTable table = CellScanner(lines, separator, Quotes::strict).scan();
  return table.broken_line == 0 ? table : CellScanner(lines, separator, Quotes::literal).scan();
}

/// The share of the rows that have the commonest width above one.
double regularity(std::span<const TableRow> rows) {
  std::map<std::size_t, std::size_t> widths;
  std::size_t most = 0;
  for (const TableRow& row : rows) {
    if (row.cells.size() > 1) most = std::max(most, ++widths[row.cells.size()]);
  }
  return most == 0 ? 0 : static_cast<double>(most) / static_cast<double>(rows.size());
}

/// Whether commas stand only in numbers such as 4,5. The first half may hold a title, and is
/// skipped.
bool commas_are_decimal(std::span<const TableRow> rows) {
  const auto decimal = [](const std::string& cell) {
    return cell.find(',') == std::string::npos || parse_number(cell);
  };
  return std::ranges::all_of(rows.subspan(rows.size() / 2), [&](const TableRow& row) {
    return std::ranges::all_of(row.cells, decimal);
  });
}

}  // namespace

char detect_separator(const TextFile& file) {
  constexpr std::size_t kSample = 1000;
  std::span lines(std::ranges::find_if_not(file.lines, is_blank), file.lines.end());
  lines = lines.first(std::min(lines.size(), kSample));

  // Sentences have commas and spaces but no tabs, so tabs count even if rows differ in width.
  const auto tabbed = split_table(lines, '\t').rows;
  const auto divided = std::ranges::count_if(tabbed, [](const TableRow& row) {
    return std::ranges::count(row.cells, "") + 1 < std::ssize(row.cells);
  });
  if (2 * divided >= std::ssize(tabbed)) return '\t';

  const double semicolons = regularity(split_table(lines, ';').rows);
  const double commas = regularity(split_table(lines, ',').rows);
  if (std::max(semicolons, commas) < 0.5) return ' ';
  // Decimal commas are as regular as the semicolons around them.
  if (semicolons >= commas - 0.1) return ';';
  return commas_are_decimal(split_table(lines, ' ').rows) ? ' ' : ',';
}

std::vector<TableRow> split_rows(const TextFile& file, char separator) {
  SplitTable table = split_table(file.lines, separator);
  if (table.too_large) {
    throw InputError({file.path, table.broken_line},
                     fmt::format("the table has more than {} columns or {} cells", kMaxTableColumns,
                                 kMaxTableCells),
                     "keep only the columns that are needed");
  }
  if (table.broken_line != 0) {
    throw InputError({file.path, table.broken_line},
                     "a quoted cell does not end where its quotes do",
                     "close the quotes, and write a quotation mark inside a cell as \"\"");
  }
  return std::move(table.rows);
}

}  // namespace syntagma
