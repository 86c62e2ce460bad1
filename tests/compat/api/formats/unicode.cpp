#include "syntagma/formats/unicode.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_formats_unicode() {
  is<std::string>(to_nfc(arg<std::string_view>()));
  is<std::string>(lower_case(arg<std::string_view>()));
  append_lower_case(arg<std::string&>(), arg<std::string_view>());
  is<std::string>(valid_utf8(arg<std::string_view>()));
  is<bool>(has_letter(arg<std::string_view>()));
}

}  // namespace api
