#include "syntagma/core/units.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_core_units() {
  is<std::string>(format_bytes(arg<double>()));
  is<std::string>(format_duration(arg<double>()));
  is<std::optional<double>>(parse_bytes(arg<std::string_view>()));
}

}  // namespace api
