// Models that compose the three words' vectors and learn nothing.
#include "syntagma/core/linalg.hpp"
#include "verbs/model_functions.hpp"
#include "verbs/rows.hpp"

namespace syntagma {

Matrix compose_add(const PhraseBatch& batch) {
  Matrix sum = batch.subjects;
  add_to_rows(sum, batch.vector);
  add_scaled(sum.values(), 1, batch.objects.values());
  return sum;
}

Matrix compose_multiply(const PhraseBatch& batch) {
  Matrix product = hadamard(batch.subjects, batch.objects);
  multiply_rows(product, batch.vector);
  return product;
}

Matrix compose_verb(const PhraseBatch& batch) {
  Matrix verbs(batch.subjects.rows(), batch.vector.size());
  add_to_rows(verbs, batch.vector);
  return verbs;
}

// v vᵀ ⊙ s oᵀ = (v ⊙ s)(v ⊙ o)ᵀ.
Matrix compose_kronecker(const PhraseBatch& batch) {
  Matrix subjects = batch.subjects, objects = batch.objects;
  multiply_rows(subjects, batch.vector);
  multiply_rows(objects, batch.vector);
  return row_outer(subjects, objects);
}

}  // namespace syntagma
