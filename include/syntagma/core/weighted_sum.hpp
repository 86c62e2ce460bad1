// Sums of named things, as in "0.7 stk+1 + 0.3 add" or "2 * selectional + exemplar".
#pragma once

#include <vector>

#include "syntagma/core/error.hpp"

namespace syntagma {

struct WeightedName {
  double weight;
  std::size_t index;       ///< in `names`
  std::size_t begin, end;  ///< of the name in `text`
};

/// The terms with a weight above 0, as written. Case, spaces and stars do not count, and a name may
/// have a plus in it. `what` is as in "kernel". Throws InputError at `where`.
std::vector<WeightedName> parse_weighted_sum(std::string_view text,
                                             std::span<const std::string> names,
                                             std::string_view what, const Location& where = {});

}  // namespace syntagma
