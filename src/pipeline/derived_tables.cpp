// The tables of results.h5 that are made from other tables, not by a stage.
#include "syntagma/pipeline/comparisons.hpp"
#include "syntagma/pipeline/results.hpp"

namespace syntagma {

void derive_tables(ResultTables& tables) {
  // A reader finds /scores even before any run is done.
  if (!tables.contains("scores")) {
    tables["scores"]
        .add("run", Texts{})
        .add("benchmark", Texts{})
        .add("metric", Texts{})
        .add("value", Numbers{})
        .add("n", Integers{})
        .add("covered", Integers{})
        .add("ci_low", Numbers{})
        .add("ci_high", Numbers{});
  }
  if (tables.contains("predictions")) {
    ResultTable comparisons = compare_runs(tables["scores"], tables["predictions"]);
    if (comparisons.rows() > 0) tables["comparisons"] = std::move(comparisons);
  }
}

}  // namespace syntagma
