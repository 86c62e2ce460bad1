#include "syntagma/store/table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace syntagma {
namespace {

constexpr std::size_t kNumbers = 0, kIntegers = 1, kTexts = 2;  // places in Column::Values

void convert(Column& column, std::size_t type) {
  if (column.values.index() == type) return;
  if (type == kTexts) {
    Texts texts(column.size());
    for (std::size_t row = 0; row < texts.size(); ++row) texts[row] = column.text(row);
    column.values = std::move(texts);
  } else {
    const auto& integers = std::get<Integers>(column.values);
    column.values = Numbers(integers.begin(), integers.end());
  }
}

void pad(Column& column, std::size_t rows) {
  if (column.size() == rows) return;
  if (auto* texts = std::get_if<Texts>(&column.values)) {
    texts->resize(rows);
    return;
  }
  convert(column, kNumbers);
  std::get<Numbers>(column.values).resize(rows, std::numeric_limits<double>::quiet_NaN());
}

void extend(Column& column, Column more) {
  const std::size_t a = column.values.index(), b = more.values.index();
  const std::size_t type = a == kTexts || b == kTexts         ? kTexts
                           : a == kIntegers && b == kIntegers ? kIntegers
                                                              : kNumbers;
  convert(column, type);
  convert(more, type);
  std::visit(
      [&]<class V>(V& values) {
        V& tail = std::get<V>(more.values);
        values.insert(values.end(), std::move_iterator(tail.begin()),
                      std::move_iterator(tail.end()));
      },
      column.values);
}

template <class V>
const V& typed(const Column& column) {
  if (const V* values = std::get_if<V>(&column.values)) return *values;
  throw std::runtime_error("column '" + column.name + "' has an unexpected type");
}

}  // namespace

std::size_t Column::size() const {
  return std::visit([](const auto& v) { return v.size(); }, values);
}

std::string Column::text(std::size_t row) const {
  if (const auto* texts = std::get_if<Texts>(&values)) return (*texts)[row];
  if (const auto* integers = std::get_if<Integers>(&values))
    return std::to_string((*integers)[row]);
  const double number = std::get<Numbers>(values)[row];
  return std::isnan(number) ? "" : fmt::format("{}", number);
}

ResultTable& ResultTable::add(std::string name, Column::Values values) {
  Column column{std::move(name), std::move(values)};
  if (!columns_.empty() && column.size() != rows()) {
    throw std::logic_error("column '" + column.name + "' is not as long as the others");
  }
  columns_.push_back(std::move(column));
  return *this;
}

void ResultTable::append(const ResultTable& other) {
  const std::size_t before = rows();
  for (const Column& more : other.columns_) {
    auto column = std::ranges::find(columns_, more.name, &Column::name);
    if (column == columns_.end()) {
      const auto empty = []<class V>(const V&) { return Column::Values(V{}); };
      column = columns_.insert(column, {more.name, std::visit(empty, more.values)});
      pad(*column, before);
    }
    if (more.size() > 0) extend(*column, more);
  }
  for (Column& column : columns_) pad(column, before + other.rows());
}

ResultTable ResultTable::select(const std::vector<std::size_t>& rows) const {
  ResultTable table;
  for (const Column& column : columns_) {
    std::visit(
        [&]<class V>(const V& values) {
          V chosen;
          chosen.reserve(rows.size());
          for (const std::size_t row : rows) chosen.push_back(values.at(row));
          table.add(column.name, std::move(chosen));
        },
        column.values);
  }
  return table;
}

const Column* ResultTable::find(std::string_view name) const {
  const auto found = std::ranges::find(columns_, name, &Column::name);
  return found == columns_.end() ? nullptr : &*found;
}

const Column& ResultTable::column(std::string_view name) const {
  if (const Column* found = find(name)) return *found;
  throw std::runtime_error(fmt::format("a table has no column '{}'", name));
}

const Numbers& ResultTable::numbers(std::string_view name) const {
  return typed<Numbers>(column(name));
}

const Integers& ResultTable::integers(std::string_view name) const {
  return typed<Integers>(column(name));
}

const Texts& ResultTable::texts(std::string_view name) const { return typed<Texts>(column(name)); }

}  // namespace syntagma
