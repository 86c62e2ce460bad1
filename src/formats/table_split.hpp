// From a table's lines to its cells.
#pragma once

#include <vector>

#include "syntagma/formats/table.hpp"

namespace syntagma {

/// The separator that cuts the lines into rows of one width: a tab, ';', ',' or ' '.
char detect_separator(const TextFile& file);

/// The rows that are not empty. Throws InputError for broken quotes, and past the limits on cells.
std::vector<TableRow> split_rows(const TextFile& file, char separator);

}  // namespace syntagma
