// From a table's lines to its cells.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "syntagma/formats/table.hpp"

namespace syntagma {

/// The separator that cuts the lines into rows of one width: a tab, ';', ',' or ' '.
char detect_separator(std::span<const std::string> lines);

/// The rows that are not empty; lines[0] is line 1 of `file`. Throws InputError for broken quotes.
std::vector<TableRow> split_rows(std::span<const std::string> lines, char separator,
                                 const std::string& file);

}  // namespace syntagma
