// Tells running text from files whose tags, ids or punctuation would be counted as words.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "syntagma/core/error.hpp"

namespace syntagma {

/// What stands between a line's spaces and tabs, up to the twentieth cell.
std::vector<std::string_view> first_cells(std::string_view line);

/// Throws InputError, with what they seem to be, unless a file's first lines are plain text.
void check_plain_text(std::span<const std::string_view> lines, const Location& where);

}  // namespace syntagma
