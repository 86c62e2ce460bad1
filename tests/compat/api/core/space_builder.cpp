#include "syntagma/core/space_builder.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(SpaceBuilder& self) {
  static_assert(copies<SpaceBuilder>);
  makes<SpaceBuilder>(SpaceBuilder(arg<std::size_t>()));
  self.add(arg<std::string_view>(), arg<std::span<const float>>());
  is<Space>(arg<SpaceBuilder&&>().finish());
}

}  // namespace api
