#include "syntagma/core/version.hpp"

namespace syntagma {

std::string_view version() { return SYNTAGMA_VERSION; }

}  // namespace syntagma
