#include "syntagma/formats/json_lines.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_formats_json_lines() {
  is<std::map<std::string, std::string>>(
      parse_json_record(arg<std::string_view>(), arg<const Location&>()));
}

}  // namespace api
