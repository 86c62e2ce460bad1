// The tables that a stage's result hands to results.h5; see Planner::report.
#pragma once

#include <cstdint>
#include <string>

#include "syntagma/engine/results.hpp"

namespace syntagma {

/// One row of the table "scores". `score` has a `value`, and its interval from `low` to `high`.
ResultTable score_row(const std::string& benchmark, const std::string& metric, const auto& score,
                      std::int64_t items, std::int64_t covered) {
  return ResultTable()
      .add("benchmark", Texts{benchmark})
      .add("metric", Texts{metric})
      .add("value", Numbers{score.value})
      .add("n", Integers{items})
      .add("covered", Integers{covered})
      .add("ci_low", Numbers{score.low})
      .add("ci_high", Numbers{score.high});
}

inline ResultTables read_reported_tables(const H5Reader& result) {
  ResultTables tables;
  if (!result.has("tables")) return tables;
  for (const std::string& name : result.list("tables"))
    tables[name] = result.read_table("tables/" + name);
  return tables;
}

inline void write_reported_tables(H5Writer& result, const ResultTables& tables) {
  for (const auto& [name, table] : tables) result.write_table("tables/" + name, table);
}

}  // namespace syntagma
