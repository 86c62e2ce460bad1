#include "syntagma/formats/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <span>

namespace syntagma {
namespace {

const utf8proc_uint8_t* utf8_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Cuts the first character off `text`; or one byte, with the result -1, if that is not UTF-8.
utf8proc_int32_t take_character(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size =
      utf8proc_iterate(utf8_bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
  text.remove_prefix(size > 0 ? static_cast<std::size_t>(size) : 1);
  return size > 0 ? code : -1;
}

/// Maps each character by `change`, if there is one, and composes the result.
std::string compose_changed(std::string_view text, utf8proc_custom_func change) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t size = utf8proc_map_custom(
      utf8_bytes(text), static_cast<utf8proc_ssize_t>(text.size()), &result,
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE), change, nullptr);
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(result, result + size);
}

}  // namespace

std::string to_nfc(std::string_view text) {
  const bool ascii = std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
  return ascii ? std::string(text) : compose_changed(text, nullptr);
}

void append_lower_case(std::string& out, std::string_view text) {
  const std::size_t start = out.size();
  out.append(text);
  char all = 0;
  for (char& c : std::span(out).subspan(start)) {
    all |= c;
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  if ((all & 0x80) == 0) return;
  // Composing first makes both spellings of a letter such as İ take the same path.
  const std::string composed = compose_changed(text, nullptr);
  out.resize(start);
  out += compose_changed(composed, [](utf8proc_int32_t c, void*) { return utf8proc_tolower(c); });
}

std::string lower_case(std::string_view text) {
  std::string lower;
  append_lower_case(lower, text);
  return lower;
}

std::string valid_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const std::string_view before = text;
    valid += take_character(text) < 0 ? "\uFFFD" : before.substr(0, before.size() - text.size());
  }
  return valid;
}

bool has_letter(std::string_view text) {
  while (!text.empty()) {
    const utf8proc_category_t category = utf8proc_category(take_character(text));
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) return true;
  }
  return false;
}

}  // namespace syntagma
