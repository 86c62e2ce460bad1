// The program's small text files: one record a line, its fields separated by tabs.
#pragma once

#include <initializer_list>
#include <string_view>

#include "syntagma/store/table.hpp"

namespace syntagma {

/// One line. A tab, line end or backslash in a field is escaped with a backslash.
std::string to_record(std::initializer_list<std::string_view> fields);

/// The fields of each whole line; what follows the last line end is ignored.
std::vector<Texts> parse_records(std::string_view text);

}  // namespace syntagma
