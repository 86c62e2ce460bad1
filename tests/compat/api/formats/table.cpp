#include "syntagma/formats/table.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TableRow& self) {
  static_assert(copies<TableRow>);
  makes<TableRow>({});
  makes<TableRow>({.line = field<std::size_t>(self.line),
                   .cells = field<std::vector<std::string>>(self.cells)});
  makes<TableRow>({like(self.line), like(self.cells)});
}

void use(Table& self, const Table& view) {
  static_assert(copies<Table>);
  makes<Table>(Table(arg<const TextFile&>()));
  is<bool>(self.find_header(arg<std::span<const std::string>>()));
  self.require_header(arg<std::span<const std::string>>());
  self.require_width(arg<std::size_t>());
  is<std::optional<std::size_t>>(view.find_column(arg<std::string_view>()));
  is<std::size_t>(view.column(arg<std::string_view>()));
  is<std::span<const TableRow>>(view.rows());
  is<const std::string&>(view.text(arg<const TableRow&>(), arg<std::size_t>()));
  is<double>(view.number(arg<const TableRow&>(), arg<std::size_t>()));
  is<Location>(view.where(arg<const TableRow&>()));
}

void use_formats_table() { is<std::optional<double>>(parse_number(arg<std::string_view>())); }

}  // namespace api
