#include "syntagma/core/error.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Location& self) {
  static_assert(copies<Location>);
  makes<Location>({});
  makes<Location>({.file = field<std::string>(self.file), .line = field<std::size_t>(self.line)});
  makes<Location>({like(self.file), like(self.line)});
}

void use(InputError&) {
  static_assert(std::is_base_of_v<std::runtime_error, InputError>);
  static_assert(copies<InputError>);
  makes<InputError>({arg<const Location&>(), arg<std::string_view>(), arg<std::string_view>()});
  makes<InputError>({arg<std::string_view>(), arg<std::string_view>()});
}

void use(WarningScope&) {
  makes<WarningScope>(WarningScope(arg<std::function<void(const std::string&)>>()));
}

void use_core_error() {
  warn(arg<const Location&>(), arg<std::string_view>());
  is<std::string>(suggest(arg<std::string_view>(), arg<std::span<const std::string>>()));
}

}  // namespace api
