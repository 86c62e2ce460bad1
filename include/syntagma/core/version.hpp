#pragma once

#include <string_view>

namespace syntagma {

/// The program's version, as in "0.2.0".
std::string_view version();

}  // namespace syntagma
