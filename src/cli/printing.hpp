// Tables on standard output.
#pragma once

#include "syntagma/store/h5.hpp"

namespace syntagma {

/// Rows of cells in aligned columns.
void print_aligned(const std::vector<Texts>& rows);

/// CSV with a header. Text that a spreadsheet would take for a formula gets an apostrophe in front.
void print_csv(const ResultTable& table);

/// The scores of a results file, with each run's swept settings.
void print_scores(const H5Reader& results);

}  // namespace syntagma
