// The functions in the table of models. docs/verbs.md has their formulas and arrays.
#pragma once

#include "syntagma/verbs/models.hpp"

namespace syntagma {

// fitted_models.cpp
void fit_cp(const Training& training, Verb& verb);
void fit_full(const Training& training, Verb& verb);
void fit_plf(const Training& training, Verb& verb);
Matrix compose_cp(const PhraseBatch& batch);
Matrix compose_full(const PhraseBatch& batch);
Matrix compose_plf(const PhraseBatch& batch);

// word_models.cpp
Matrix compose_add(const PhraseBatch& batch);
Matrix compose_multiply(const PhraseBatch& batch);
Matrix compose_verb(const PhraseBatch& batch);
Matrix compose_kronecker(const PhraseBatch& batch);

// example_models.cpp
void keep_examples(const Training& training, Verb& verb);
Matrix compose_relational(const PhraseBatch& batch);
Matrix compose_copy_subject(const PhraseBatch& batch);
Matrix compose_copy_object(const PhraseBatch& batch);
Matrix compose_frobenius_add(const PhraseBatch& batch);
Matrix compose_frobenius_multiply(const PhraseBatch& batch);
Matrix compose_frobenius_outer(const PhraseBatch& batch);
Matrix compose_selectional(const PhraseBatch& batch);
Matrix compose_exemplar(const PhraseBatch& batch);

}  // namespace syntagma
