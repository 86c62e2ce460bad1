#include "corpus/triple_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "syntagma/formats/table.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

bool ends_in_count(const TableRow& row) {
  return row.width() == 3 && parse_number(row.cells[2]).has_value();
}

/// Refuses a table whose first row names a column of texts, which would be read as nouns or verbs.
void refuse_table_of_texts(const Table& table) {
  const TableRow& first = table.rows().front();
  for (std::size_t c = 0; c < first.cells.size(); ++c) {
    const std::string name = lower_case(first.cells[c]);
    if (name != "text" && name != "sentence" && name != "phrase") continue;
    const auto texts = std::ranges::count_if(table.rows(), [&](const TableRow& row) {
      return c < row.cells.size() && row.cells[c].find(' ') != std::string::npos;
    });
    if (2 * texts < std::ssize(table.rows())) continue;
    throw InputError(table.where(first),
                     fmt::format("the table has a column \"{}\", and is not one of triples", name),
                     "to compose texts, put one on each line of a .txt file; for triples, name the "
                     "columns subject, verb and object");
  }
}

/// Of the subject, the verb, the object and any count. Drops the header and any title.
std::vector<std::size_t> find_triple_columns(Table& table) {
  using Names = std::vector<std::string>;
  for (const Names& names : {Names{"subject", "verb", "object"}, Names{"subj", "verb", "obj"}}) {
    if (!table.find_header(names)) continue;
    std::vector<std::size_t> columns;
    for (const std::string& name : names) columns.push_back(table.column(name));
    for (const char* name : {"count", "frequency", "freq"}) {
      if (const auto count = table.find_column(name); count && columns.size() == 3)
        columns.push_back(*count);
    }
    if (columns.size() == 3 && table.header().size() > 3)
      warn({table.where(table.rows().front()).file},
           "no column is named count, so each row counts once");
    return columns;
  }
  // A table that lacks a column must not be read by position, with its verbs as subjects.
  for (const char* noun : {"subject", "object", "subj", "obj"}) {
    if (!table.find_header(Names{"verb", noun})) continue;
    throw InputError(
        {table.where(table.rows().front()).file},
        fmt::format("the header has no column \"{}\"", *noun == 's' ? "object" : "subject"),
        "add it; its cells may be empty");
  }
  refuse_table_of_texts(table);
  if (table.rows()[table.rows().size() / 2].width() < 4) {
    if (std::ranges::all_of(table.rows(), ends_in_count)) {
      throw InputError(table.where(table.rows().front()),
                       "every row has two words and a number, where the object should be",
                       "give each row a subject, a verb and an object; a noun's cell may be empty");
    }
    return {0, 1, 2};
  }
  table.require_width(4);
  return {0, 1, 2, 3};
}

bool looks_like_triple_row(std::string_view line) {
  if (std::ranges::count(line, '\t') >= 2) return true;
  for (const char separator : {',', ';'}) {
    const auto separators = std::ranges::count(line, separator);
    if (separators >= 2 && (std::ranges::count(line, ' ') <= separators ||
                            line.find(std::string{separator, ' '}) == line.npos)) {
      return true;
    }
  }
  return std::ranges::count(line, ' ') == 3 && parse_number(line.substr(line.rfind(' ') + 1));
}

}  // namespace

std::vector<ListedTriple> read_triple_table(const std::filesystem::path& path,
                                            const TextOptions& options) {
  Table table(read_text_file(path, options));
  const std::vector<std::size_t> columns = find_triple_columns(table);
  std::vector<ListedTriple> triples;
  for (const TableRow& row : table.rows()) {
    if (table.header().empty() && (row.width() > columns.size() || row.width() < 2)) {
      throw InputError(table.where(row),
                       fmt::format("the row has {} cells, not {}", row.width(), columns.size()),
                       "give each row a subject, a verb, an object and perhaps a count, or name "
                       "those columns in a header");
    }
    const auto cell = [&](std::size_t i) {
      return columns[i] < row.cells.size() ? row.cells[columns[i]] : "";
    };
    const double count = columns.size() > 3 ? table.number(row, columns[3]) : 1;
    if (count < 1 || count > UINT32_MAX || count != std::floor(count)) {
      throw InputError(table.where(row), fmt::format("\"{}\" is not a count", cell(3)),
                       "write a whole number from 1, without separators");
    }
    triples.push_back({cell(0), table.text(row, columns[1]), cell(2),
                       static_cast<std::uint32_t>(count), row.line});
  }
  return triples;
}

bool looks_like_triple_table(std::string_view opening) {
  constexpr std::size_t kLines = 100;
  std::size_t lines = 0, rows = 0;
  while (!opening.empty() && lines < kLines) {
    const std::string_view line = take_line(opening);
    if (is_blank(line)) continue;
    ++lines;
    if (looks_like_triple_row(line)) ++rows;
  }
  return 2 * rows > lines;
}

}  // namespace syntagma
