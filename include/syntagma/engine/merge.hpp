// Joining result files.
#pragma once

#include <filesystem>
#include <vector>

#include "syntagma/engine/results.hpp"

namespace syntagma {

/// Writes one results file with the runs of all `inputs`. A key whose value differs between their
/// jobs becomes a column of /runs, and /jobs has each job. Of a run that is in several, a finished
/// one is kept. Throws InputError if two inputs disagree on a finished run's scores or on a
/// benchmark's ratings.
void merge_results(const std::vector<std::filesystem::path>& inputs,
                   const std::filesystem::path& output, const TableDeriver& derive);

}  // namespace syntagma
