// Which run is the best. No test score decides that unless the user names it.
#pragma once

#include <optional>

#include "syntagma/engine/results.hpp"

namespace syntagma {

struct BestRun {
  std::string id;
  std::string by;  ///< as in "dev_map on trecqa"
};

/// By the mean, over the benchmarks, of the development or cross-validation score. Empty if no run
/// has one. A tie goes to the first run.
std::optional<BestRun> best_validated_run(const H5Reader& results);

/// For "best", "best:BENCHMARK" or "best:BENCHMARK:METRIC". Throws InputError if there is none.
BestRun best_run(const H5Reader& results, std::string_view choice);

}  // namespace syntagma
