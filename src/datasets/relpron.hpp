// RELPRON (Rimell, Maillard, Polajnar and Clark 2016): terms, and relative clauses that describe
// them.
#pragma once

#include "syntagma/datasets/phrase_benchmark.hpp"
#include "syntagma/formats/text_file.hpp"

namespace syntagma {

bool looks_like_relpron(const TextFile& file);

/// An item for each term with each property. Throws InputError for a line of another form.
PhraseBenchmark read_relpron(const TextFile& file);

}  // namespace syntagma
