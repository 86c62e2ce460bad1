// Sign tests between the runs of a job that has learners.
#pragma once

#include "syntagma/store/table.hpp"

namespace syntagma {

/// The table /comparisons, from the gathered /scores and /predictions; empty if no prediction has
/// an `error`. A run wins an item by the smaller error, and a benchmark by the higher first metric.
/// Every two runs are compared, or beyond 50 runs each with the first.
ResultTable compare_runs(const ResultTable& scores, const ResultTable& predictions);

}  // namespace syntagma
