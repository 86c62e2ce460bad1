#include "corpus/plain_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "formats/text_pieces.hpp"
#include "syntagma/formats/conll_scheme.hpp"
#include "syntagma/formats/tags.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma {
namespace {

using SampledLines = std::span<const std::string_view>;

bool is_in_capitals(std::string_view cell) { return has_capital(cell) && !has_small_letter(cell); }

/// A part of speech, or the tag of a chunk or a name.
bool is_word_tag(std::string_view cell) {
  return cell == "O" || cell.starts_with("B-") || cell.starts_with("I-") ||
         (is_in_capitals(cell) && parse_tag(cell) != Upos::none);
}

bool holds_for_most(const auto& items, const auto& test) {
  return 2 * std::ranges::count_if(items, test) > std::ssize(items);
}

/// Nearly all lines have the same few cells, and after the first is a column of tags.
bool has_column_of_tags(SampledLines lines) {
  std::map<std::size_t, std::vector<std::vector<std::string_view>>> by_width;
  for (const std::string_view line : lines) {
    auto cells = first_cells(line);
    by_width[cells.size()].push_back(std::move(cells));
  }
  for (const auto& entry : by_width) {
    const auto& rows = entry.second;
    if (rows.size() < 2 || 5 * rows.size() < 4 * lines.size()) continue;
    // Over enough lines, capitals beside words in lower case are tags of some other set.
    const bool any_set =
        rows.size() >= 5 && holds_for_most(rows, [](auto& row) { return !is_in_capitals(row[0]); });
    for (std::size_t c = 1; c < entry.first; ++c) {
      const auto is_tag = [&](auto& row) {
        return is_word_tag(row[c]) || (any_set && is_in_capitals(row[c]));
      };
      if (holds_for_most(rows, is_tag)) return true;
    }
  }
  return false;
}

bool has_tagged_words(std::string_view line) {
  return holds_for_most(first_cells(line), [](std::string_view word) {
    const std::size_t mark = word.find_last_of("/_|");
    return mark != word.npos && mark > 0 && is_word_tag(word.substr(mark + 1));
  });
}

bool is_line_of_json(std::string_view line) {
  const std::size_t start = line.find_first_not_of("[{ \t");
  return line.find_first_of("[{") < start &&
         (start == line.npos || (line[start] == '"' && line.find_first_of(":]") != line.npos));
}

bool is_line_of_tree(std::string_view line) {
  return line.find("(NP") != line.npos || line.find("(VP") != line.npos ||
         (trimmed(line).starts_with('(') && line.find("))") != line.npos);
}

bool begins_with_id(std::string_view line) {
  const std::size_t end = line.find_first_of("\t,;");
  return end < line.size() - 1 && is_numeral(line.substr(0, end)) &&
         (line[end] == '\t' || (line[end + 1] != ' ' && !is_numeral(line.substr(end + 1, 1))));
}

}  // namespace

std::vector<std::string_view> first_cells(std::string_view line) {
  std::vector<std::string_view> cells;
  while (!(line = trimmed(line)).empty() && cells.size() < 20) {
    cells.push_back(line.substr(0, line.find_first_of(" \t")));
    line.remove_prefix(cells.back().size());
  }
  return cells;
}

void check_plain_text(std::span<const std::string_view> lines, const Location& where) {
  const auto refuse = [&](std::string_view what, std::string_view remedy) {
    throw InputError(
        where, fmt::format("the file has {}", what),
        fmt::format("{}, or set corpus.format = \"text\" if it is plain text", remedy));
  };
  if (lines.empty()) return;
  if (is_line_of_json(lines[0])) {
    refuse("JSON or JSON Lines, not a corpus", "parse its texts with `syntagma parse`");
  }
  if (4 * std::ranges::count_if(lines, is_line_of_tree) > std::ssize(lines)) {
    refuse("bracketed trees, not a corpus", "convert it to CoNLL-U");
  }
  std::vector<std::string_view> text(lines.begin(), lines.end());
  std::erase_if(text,
                [](auto line) { return is_markup_line(line) && first_cells(line).size() < 3; });
  if (holds_for_most(text, [](auto line) { return std::ranges::count(line, '\t') >= 2; }) ||
      has_column_of_tags(text)) {
    refuse("columns, but not those of CoNLL-U",
           "name them, as in corpus.columns = \"FORM XPOS LEMMA\"");
  }
  if (holds_for_most(text, has_tagged_words)) {
    refuse("a tag joined to each word", "put words and tags in columns and set corpus.columns");
  }
  if (holds_for_most(text, begins_with_id)) {
    refuse("a number before each text, as a table has", "keep only the texts");
  }
  if (is_markup_line(lines[0]) && lines[0].find("=\"") != std::string_view::npos) {
    refuse("XML markup, which would be counted as words",
           "remove it (`syntagma parse` reads WikiExtractor's output)");
  }
}

}  // namespace syntagma
