#include "syntagma/formats/tags.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_formats_tags() {
  static_assert(static_cast<int>(Upos::none) == 0);
  static_assert(static_cast<int>(Upos::adj) == 1);
  static_assert(static_cast<int>(Upos::adp) == 2);
  static_assert(static_cast<int>(Upos::adv) == 3);
  static_assert(static_cast<int>(Upos::aux) == 4);
  static_assert(static_cast<int>(Upos::cconj) == 5);
  static_assert(static_cast<int>(Upos::det) == 6);
  static_assert(static_cast<int>(Upos::intj) == 7);
  static_assert(static_cast<int>(Upos::noun) == 8);
  static_assert(static_cast<int>(Upos::num) == 9);
  static_assert(static_cast<int>(Upos::part) == 10);
  static_assert(static_cast<int>(Upos::pron) == 11);
  static_assert(static_cast<int>(Upos::propn) == 12);
  static_assert(static_cast<int>(Upos::punct) == 13);
  static_assert(static_cast<int>(Upos::sconj) == 14);
  static_assert(static_cast<int>(Upos::sym) == 15);
  static_assert(static_cast<int>(Upos::verb) == 16);
  static_assert(static_cast<int>(Upos::x) == 17);
  is<Upos>(parse_tag(arg<std::string_view>()));
  is<std::string_view>(tag_name(arg<Upos>()));
}

}  // namespace api
