// Which run or candidate is the best. No test score decides that unless the user names it.
#pragma once

#include <optional>

#include "syntagma/engine/results.hpp"
#include "syntagma/job/job.hpp"

namespace syntagma {

inline constexpr std::string_view kHeldOutTriples = "held-out";

struct BestRun {
  std::string id;
  std::string by;  ///< as in "dev_map on trecqa"
};

/// By the mean, over the benchmarks, of the development or cross-validation score. Empty if no run
/// has one. A tie goes to the first run.
std::optional<BestRun> best_validated_run(const H5Reader& results);

/// For "best", "best:BENCHMARK" or "best:BENCHMARK:METRIC". Throws InputError if there is none.
BestRun best_run(const H5Reader& results, std::string_view choice);

/// The first row of a table "scores" for "BENCHMARK" or "BENCHMARK:METRIC". Throws InputError.
std::size_t named_score(const ResultTable& scores, std::string name, const Location& where);

/// A row's value, negated if lower is better.
double merit_of(const ResultTable& scores, std::size_t row);

/// The settings of each candidate of [tune], as text.
Texts candidate_names(const Job& job);

/// The table "artifacts", without those of the candidates that a verb job's [tune] passed over.
ResultTable chosen_artifacts(const H5Reader& results);

}  // namespace syntagma
