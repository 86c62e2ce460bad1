// How many ranks a job can use. Its work is the time of all its tasks, and its span the time of
// the longest chain of tasks that must follow each other. No number of ranks finishes it sooner
// than the span, so the best speed-up is work over span.
#pragma once

#include "syntagma/engine/survey.hpp"

namespace syntagma {

/// Each stage's part of the longest chain through the finished stages; 0 for those off it.
Numbers span_by_stage(const Graph& graph, const StageReports& reports);

/// A sentence on how many ranks would help and which stage limits that; empty for results that
/// have no span.
std::string describe_span(const H5Reader& results);

}  // namespace syntagma
