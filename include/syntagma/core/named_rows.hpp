// Tables whose rows have a `name`.
#pragma once

#include <fmt/core.h>

#include <vector>

#include "syntagma/core/error.hpp"

namespace syntagma {

std::vector<std::string> names_of(const auto& table) {
  std::vector<std::string> names;
  for (const auto& row : table) names.emplace_back(row.name);
  return names;
}

/// Throws InputError if no row has the name. `what` is as in "learner".
const auto& row_named(const auto& table, std::string_view name, std::string_view what) {
  for (const auto& row : table) {
    if (row.name == name) return row;
  }
  throw InputError(fmt::format("there is no {} \"{}\"", what, name),
                   suggest(name, names_of(table)));
}

}  // namespace syntagma
