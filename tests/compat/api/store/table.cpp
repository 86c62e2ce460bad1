#include "syntagma/store/table.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Column& self, const Column& view) {
  static_assert(copies<Column>);
  makes<Column>({});
  makes<Column>(
      {.name = field<std::string>(self.name), .values = field<Column::Values>(self.values)});
  makes<Column>({like(self.name), like(self.values)});
  static_assert(std::is_same_v<Column::Values, std::variant<Numbers, Integers, Texts>>);
  is<std::size_t>(view.size());
  is<std::string>(view.text(arg<std::size_t>()));
}

void use(ResultTable& self, const ResultTable& view) {
  static_assert(copies<ResultTable>);
  makes<ResultTable>({});
  is<ResultTable&>(self.add(arg<std::string>(), arg<Column::Values>()));
  self.append(arg<const ResultTable&>());
  is<ResultTable>(view.select(arg<const std::vector<std::size_t>&>()));
  is<std::size_t>(view.rows());
  is<const std::vector<Column>&>(view.columns());
  is<const Column*>(view.find(arg<std::string_view>()));
  is<const Column&>(view.column(arg<std::string_view>()));
  is<const Numbers&>(view.numbers(arg<std::string_view>()));
  is<const Integers&>(view.integers(arg<std::string_view>()));
  is<const Texts&>(view.texts(arg<std::string_view>()));
}

void use_store_table() {
  static_assert(std::is_same_v<Numbers, std::vector<double>>);
  static_assert(std::is_same_v<Integers, std::vector<std::int64_t>>);
  static_assert(std::is_same_v<Texts, std::vector<std::string>>);
}

}  // namespace api
