// Models fitted to the triples' own vectors. docs/verbs.md has their formulas and arrays.
#pragma once

#include "syntagma/verbs/models.hpp"

namespace syntagma {

void fit_cp(const Training& training, Verb& verb);
void fit_full(const Training& training, Verb& verb);
void fit_plf(const Training& training, Verb& verb);
Matrix compose_cp(const PhraseBatch& batch);
Matrix compose_full(const PhraseBatch& batch);
Matrix compose_plf(const PhraseBatch& batch);

}  // namespace syntagma
