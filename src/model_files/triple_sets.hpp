// Sets of triples in HDF5.
#pragma once

#include "syntagma/corpus/triple_set.hpp"
#include "syntagma/store/h5.hpp"

namespace syntagma {

/// From the result of a stage that chose triples, or phrases of two words.
TripleSet read_triple_set(const H5Reader& result);

}  // namespace syntagma
