// A table's columns of trees, features and entities' offsets.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "datasets/readers.hpp"
#include "syntagma/formats/limits.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kFirstOffsetRole = 2;

std::size_t entity_offset(const std::string& cell, const std::string& column,
                          const Location& where) {
  const double offset = feature_value(cell, column, where);
  if (offset < 0 || offset > kMaxLineBytes || offset != std::floor(offset)) {
    throw InputError(where, fmt::format(R"("{:.40}" in "{}" is not an offset)", cell, column),
                     "count characters from 0");
  }
  return static_cast<std::size_t>(offset);
}

/// Whether a number could have `mark` before its thousands, as 1,200 could and 0,125 could not.
bool may_mark_thousands(std::string_view number, char mark) {
  if (number.starts_with('-')) number.remove_prefix(1);
  const std::size_t at = number.find_first_not_of("0123456789");
  return at >= 1 && at <= 3 && number.size() == at + 4 && number[0] != '0' && number[at] == mark &&
         number.find_first_not_of("0123456789", at + 1) == number.npos;
}

/// Both marks are read as decimal. A column in which nothing shows that is refused if the mark is a
/// comma. Points are usual, so they get a warning, and only beside whole numbers.
void check_thousands(std::span<const std::string> cells, const std::string& name,
                     const Dataset& data) {
  for (const char mark : {',', '.'}) {
    const auto has_mark = [&](const std::string& cell) { return cell.find(mark) != cell.npos; };
    const auto is_decimal = [&](const std::string& cell) {
      return has_mark(cell) && !may_mark_thousands(cell, mark);
    };
    const auto first = std::ranges::find_if(cells, has_mark);
    if (first == cells.end() || std::ranges::any_of(cells, is_decimal)) continue;
    const Location& where = data.examples[static_cast<std::size_t>(first - cells.begin())].where;
    const std::string doubt =
        fmt::format(R"("{}" in "{}" may have a mark for thousands)", *first, name);
    if (mark == ',')
      throw InputError(where, doubt, "write thousands without one, and decimals with a point");
    if (!std::ranges::all_of(cells, has_mark)) warn(where, doubt + "; it is read as a decimal");
  }
}

}  // namespace

const std::vector<std::string>& own_column_roles() {
  static const std::vector<std::string> roles{"tree",   "tree_b",   "e1_start",
                                              "e1_end", "e2_start", "e2_end"};
  return roles;
}

void read_own_columns(Dataset& data, const DatasetOptions& options,
                      const std::function<std::string(std::size_t, const std::string&)>& cell) {
  if (data.examples.empty()) return;
  const Location file{data.examples.front().where.file};
  std::vector<std::string> names;  // by role
  for (const std::string& role : own_column_roles()) {
    const auto given = std::ranges::find(options.columns, role, [](auto& c) { return c.first; });
    names.push_back(given == options.columns.end() ? "" : given->second);
  }
  std::vector<std::string> trees = options.trees;
  if (!names[0].empty() && std::ranges::count(trees, names[0]) == 0)
    trees.insert(trees.begin(), names[0]);
  if ((data.pairs && !trees.empty()) == names[1].empty() || (data.pairs && trees.size() > 1)) {
    throw InputError(file, "the columns of trees do not fit the texts",
                     "for pairs, name one `tree` and one `tree_b` in `columns`");
  }
  const auto offsets = std::span(names).subspan(kFirstOffsetRole);
  const auto unnamed = std::ranges::count(offsets, "");
  if (unnamed != std::ssize(offsets) && (unnamed > 0 || data.pairs || !data.has_texts)) {
    throw InputError(file, "entities need four offsets into a single text",
                     "name a, e1_start, e1_end, e2_start and e2_end in `columns`");
  }
  for (std::size_t i = 0; i < data.examples.size(); ++i) {
    Example& example = data.examples[i];
    for (const std::string& name : trees) example.trees_a.push_back({name, cell(i, name)});
    if (!names[1].empty()) example.trees_b.push_back({trees.front(), cell(i, names[1])});
    if (unnamed > 0) continue;
    const auto at = [&](std::size_t k) {
      return entity_offset(cell(i, offsets[k]), offsets[k], example.where);
    };
    example.a = with_entity_marks(example.a, {{{at(0), at(1)}, {at(2), at(3)}}}, example.where);
  }
  for (const std::string& name : options.features) {
    MatrixD values(data.examples.size(), 1);
    std::vector<std::string> cells;
    for (std::size_t i = 0; i < values.rows(); ++i)
      values(i, 0) = feature_value(cells.emplace_back(cell(i, name)), name, data.examples[i].where);
    check_thousands(cells, name, data);
    data.features.push_back(FeatureSet::of(name, values));
  }
}

}  // namespace syntagma
