// The table of verb models, and those that need no solver. docs/verbs.md has their formulas.
#include "syntagma/verbs/models.hpp"

#include <array>

#include "core/transpose.hpp"
#include "syntagma/core/linalg.hpp"
#include "verbs/fitted_models.hpp"
#include "verbs/rows.hpp"

namespace syntagma {
namespace {

// Models that compose the three words' vectors and learn nothing.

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

// Models made of the verb's own triples (s_i, o_i) and their weights w_i. Most are functions of
// W = Σ w_i s_i o_iᵀ, which is applied through the triples and never stored: most verbs have far
// fewer triples than W has rows.

struct ExampleNouns {
  explicit ExampleNouns(const PhraseBatch& batch)
      : subjects(gather_rows(batch.words, batch.verb.subjects)),
        objects(gather_rows(batch.words, batch.verb.objects)),
        weights(batch.verb.arrays.at("weights").values()) {}

  /// Rows Wo: the subjects that the verb has with such objects.
  Matrix subjects_for(const Matrix& given) const {
    return blend(multiply(given, objects, Transpose::right), subjects);
  }
  /// Rows Wᵀs.
  Matrix objects_for(const Matrix& given) const {
    return blend(multiply(given, subjects, Transpose::right), objects);
  }
  /// Row b is Σ_i w_i affinity(b, i) nouns_i.
  Matrix blend(Matrix affinity, const Matrix& nouns) const {
    multiply_rows(affinity, weights);
    return multiply(affinity, nouns);
  }

  Matrix subjects, objects;
  std::span<const float> weights;
};

void keep_examples(const Training& training, Verb& verb) {
  verb.subjects = training.examples.subjects;
  verb.objects = training.examples.objects;
  verb.arrays["weights"] = Matrix(verb.subjects.size(), 1, training.examples.weights);
}

Matrix compose_relational(const PhraseBatch& batch) {
  const ExampleNouns seen(batch);
  Matrix phrases = row_outer(batch.subjects, batch.objects);
  multiply_rows(phrases, seen.blend(transposed(seen.subjects), seen.objects).values());
  return phrases;
}

Matrix compose_copy_subject(const PhraseBatch& batch) {
  return hadamard(ExampleNouns(batch).subjects_for(batch.objects), batch.subjects);
}

Matrix compose_copy_object(const PhraseBatch& batch) {
  return hadamard(ExampleNouns(batch).objects_for(batch.subjects), batch.objects);
}

Matrix compose_frobenius_add(const PhraseBatch& batch) {
  Matrix sum = compose_copy_subject(batch);
  add_scaled(sum.values(), 1, compose_copy_object(batch).values());
  return sum;
}

Matrix compose_frobenius_multiply(const PhraseBatch& batch) {
  return hadamard(compose_copy_subject(batch), compose_copy_object(batch));
}

Matrix compose_frobenius_outer(const PhraseBatch& batch) {
  return row_outer(compose_copy_subject(batch), compose_copy_object(batch));
}

Matrix compose_selectional(const PhraseBatch& batch) {
  const ExampleNouns seen(batch);
  Matrix sum = unit_rows(seen.subjects_for(batch.objects));
  add_scaled(sum.values(), 1, unit_rows(seen.objects_for(batch.subjects)).values());
  add_to_rows(sum, batch.vector);
  return sum;
}

Matrix compose_exemplar(const PhraseBatch& batch) {
  const ExampleNouns seen(batch);
  Matrix affinity = multiply(batch.subjects, seen.subjects, Transpose::right);
  multiply_into(affinity, batch.objects, seen.objects, Transpose::right, 1, 1);
  for (std::size_t b = 0; b < affinity.rows(); ++b)
    exponentiate(affinity.row(b), batch.settings.beta);
  return side_by_side(std::array{unit_rows(seen.blend(affinity, seen.subjects)),
                                 unit_rows(seen.blend(affinity, seen.objects))});
}

std::size_t no_parameters(const VerbShape&) { return 0; }
std::size_t cp_parameters(const VerbShape& v) { return v.rank * (2 * v.nouns + v.targets); }
std::size_t full_parameters(const VerbShape& v) { return v.targets * v.nouns * v.nouns; }
std::size_t plf_parameters(const VerbShape& v) { return 2 * v.targets * v.nouns; }
std::size_t matrix_parameters(const VerbShape& v) { return v.nouns * v.nouns; }
std::size_t example_parameters(const VerbShape& v) { return 3 * v.triples; }

constexpr VerbModel kVerbModels[] = {
    {"cp", kFitsTargets | kHasSolver | kHasRank, fit_cp, compose_cp, cp_parameters},
    {"full", kFitsTargets | kHasSolver, fit_full, compose_full, full_parameters},
    {"plf", kFitsTargets | kNeedsVector, fit_plf, compose_plf, plf_parameters},
    {"add", kWordwise | kNeedsVector, nullptr, compose_add, no_parameters},
    {"multiply", kWordwise | kNeedsVector | kMultiplies, nullptr, compose_multiply, no_parameters},
    {"verb", kWordwise | kNeedsVector, nullptr, compose_verb, no_parameters},
    {"kronecker", kNeedsVector | kMultiplies | kOuter, nullptr, compose_kronecker, no_parameters},
    {"relational", kOuter, keep_examples, compose_relational, matrix_parameters},
    {"copy-subject", 0, keep_examples, compose_copy_subject, matrix_parameters},
    {"copy-object", 0, keep_examples, compose_copy_object, matrix_parameters},
    {"frobenius-add", 0, keep_examples, compose_frobenius_add, matrix_parameters},
    {"frobenius-multiply", 0, keep_examples, compose_frobenius_multiply, matrix_parameters},
    {"frobenius-outer", kOuter, keep_examples, compose_frobenius_outer, matrix_parameters},
    {"selectional", kWordwise, keep_examples, compose_selectional, matrix_parameters},
    {"exemplar", kHasBeta, keep_examples, compose_exemplar, example_parameters},
    {"encoder", kWordwise | kEncodes, nullptr, nullptr, no_parameters},  // it stays the last
};

}  // namespace

std::span<const VerbModel> verb_models() { return kVerbModels; }

bool has_arrays_of(const VerbModel& model, const Verb& verb) {
  const auto has = [&](const char* name) { return verb.arrays.contains(name); };
  if (model.fit == fit_cp) return has("P");
  if (model.fit == fit_full) return has("A") || has("V");
  if (model.fit == fit_plf) return has("subject_map");
  return model.fit != keep_examples || has("weights");
}

}  // namespace syntagma
