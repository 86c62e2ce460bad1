#include "syntagma/core/string_index.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(StringIndex& self, const StringIndex& view) {
  static_assert(copies<StringIndex>);
  makes<StringIndex>({});
  makes<StringIndex>(StringIndex(arg<std::span<const std::string>>()));
  is<std::uint32_t>(self.intern(arg<std::string_view>()));
  is<std::optional<std::uint32_t>>(view.find(arg<std::string_view>()));
  is<std::string_view>(view[arg<std::uint32_t>()]);
  is<std::uint32_t>(view.size());
  is<std::vector<std::string>>(view.strings());
}

}  // namespace api
