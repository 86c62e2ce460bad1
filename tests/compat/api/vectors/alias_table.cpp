#include "syntagma/vectors/alias_table.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(AliasTable&, const AliasTable& view) {
  static_assert(copies<AliasTable>);
  makes<AliasTable>({});
  makes<AliasTable>(AliasTable(arg<std::span<const double>>()));
  is<std::uint32_t>(view.draw(arg<Random&>()));
}

}  // namespace api
