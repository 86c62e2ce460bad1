#include "verbs/word_matrices.hpp"

#include <algorithm>
#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/verbs/ridge.hpp"
#include "verbs/linear_terms.hpp"
#include "verbs/rows.hpp"

namespace syntagma {
namespace {

Verb fit_word_matrix(const Training& training, Matrix targets, std::size_t rank) {
  const VerbExamples& examples = training.examples;
  require_ridge_size(examples.subjects.size());
  Verb word;
  const float constant = keep_constant(word, training.settings);
  Matrix nouns = with_constant(gather_rows(training.words, examples.subjects), constant);
  for (std::size_t i = 0; i < nouns.rows(); ++i) {
    scale_values(nouns.row(i), std::sqrt(examples.weights[i]));
    scale_values(targets.row(i), std::sqrt(examples.weights[i]));
  }
  const Matrix kernel = multiply(nouns, nouns, Transpose::right);
  Matrix coefficients = kernel_ridge(kernel, targets, training.settings.penalty).coefficients;
  if (rank == 0) {
    for (std::size_t i = 0; i < nouns.rows(); ++i)
      scale_values(coefficients.row(i), std::sqrt(examples.weights[i]));
    word.subjects = examples.subjects;
    word.arrays["A"] = std::move(coefficients);
    return word;
  }
  // Reduced-rank ridge regression: the best P spans the leading eigenvectors of TᵀKA.
  const Matrix directions =
      symmetric_eigen(multiply(targets, multiply(kernel, coefficients), Transpose::left)).vectors;
  Matrix p(std::min(rank, directions.rows()), directions.cols());
  for (std::size_t r = 0; r < p.rows(); ++r)
    std::ranges::copy(directions.row(directions.rows() - 1 - r), p.row(r).begin());
  word.arrays["Q"] = multiply(multiply(p, coefficients, Transpose::right), nouns);
  word.arrays["P"] = std::move(p);
  return word;
}

Matrix unit_sums(Matrix nouns, std::span<const float> adjective) {
  add_to_rows(nouns, adjective);
  normalize_rows(nouns);
  return nouns;
}

}  // namespace

Verb fit_intransitive(const Training& training, std::size_t rank) {
  return fit_word_matrix(training, training.examples.targets, rank);
}

Matrix apply_intransitive(const Verb& verb, MatrixView<const float> words, const Matrix& subjects) {
  if (verb.arrays.contains("P"))
    return multiply(map_nouns(subjects, verb.arrays.at("Q"), verb), verb.arrays.at("P"));
  return multiply(noun_kernel(subjects, gather_rows(words, verb.subjects), verb),
                  verb.arrays.at("A"));
}

Verb fit_adjective(const Training& training, std::size_t rank) {
  Matrix rest = training.examples.targets;
  const Matrix sums =
      unit_sums(gather_rows(training.words, training.examples.subjects), training.vector);
  add_scaled(rest.values(), -1, sums.values());
  return fit_word_matrix(training, std::move(rest), rank);
}

Matrix apply_adjective(const Verb& adjective, MatrixView<const float> words,
                       std::span<const float> vector, const Matrix& nouns) {
  Matrix phrases = unit_sums(nouns, vector);
  add_scaled(phrases.values(), 1, apply_intransitive(adjective, words, nouns).values());
  return phrases;
}

}  // namespace syntagma
