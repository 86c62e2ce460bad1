#include "syntagma/core/space.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Space& self, const Space& view) {
  static_assert(copies<Space>);
  makes<Space>({});
  makes<Space>({.labels = field<StringIndex>(self.labels), .vectors = field<Matrix>(self.vectors)});
  makes<Space>({like(self.labels), like(self.vectors)});
  is<std::size_t>(view.dimensions());
  is<std::span<const float>>(view.find(arg<std::string_view>()));
}

}  // namespace api
