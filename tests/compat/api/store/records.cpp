#include "syntagma/store/records.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_store_records() {
  is<std::string>(to_record(arg<std::initializer_list<std::string_view>>()));
  is<std::vector<Texts>>(parse_records(arg<std::string_view>()));
}

}  // namespace api
