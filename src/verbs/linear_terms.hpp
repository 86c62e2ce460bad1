// A constant appended to each noun gives a tensor linear terms, and a matrix a bias. A word that
// was fitted so keeps the constant as its array "constant", and its maps have one more column.
#pragma once

#include "syntagma/verbs/verb.hpp"

namespace syntagma {

/// √FitSettings::linear_terms, which is also stored in the verb unless it is 0.
float keep_constant(Verb& verb, const FitSettings& settings);
/// 0 for a verb without one.
float constant_of(const Verb& verb);

/// The nouns with one more column, unless the constant is 0.
Matrix with_constant(Matrix nouns, float constant);

// These two do without that copy.

/// with_constant(nouns) mapᵀ.
Matrix map_nouns(const Matrix& nouns, const Matrix& map, const Verb& verb);
/// with_constant(nouns) with_constant(seen)ᵀ.
Matrix noun_kernel(const Matrix& nouns, const Matrix& seen, const Verb& verb);

}  // namespace syntagma
