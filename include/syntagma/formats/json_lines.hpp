// JSON Lines: one object a line.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "syntagma/core/error.hpp"

namespace syntagma {

/// The members of the object on one line that are strings, numbers or booleans; the last two as
/// they are written. Throws InputError if the line is not one JSON object.
std::map<std::string, std::string> parse_json_record(std::string_view line, const Location& where);

}  // namespace syntagma
