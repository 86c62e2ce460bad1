#pragma once

#include "python/bindings.hpp"
#include "syntagma/verbs/verb.hpp"

namespace syntagma::python {

/// A verb's arrays by name. "S" and "O" have the vectors of its triples' nouns, if it keeps any.
nb::dict arrays_of(Verb verb, MatrixView<const float> words);

}  // namespace syntagma::python
