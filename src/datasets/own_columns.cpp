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
    for (std::size_t i = 0; i < values.rows(); ++i)
      values(i, 0) = feature_value(cell(i, name), name, data.examples[i].where);
    data.features.push_back(FeatureSet::of(name, values));
  }
}

}  // namespace syntagma
