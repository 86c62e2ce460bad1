#include "syntagma/core/version.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_core_version() { is<std::string_view>(version()); }

}  // namespace api
