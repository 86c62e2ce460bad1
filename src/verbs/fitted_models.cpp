#include "verbs/fitted_models.hpp"

#include <cmath>

#include "core/transpose.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/verbs/cp.hpp"
#include "syntagma/verbs/full.hpp"
#include "verbs/linear_terms.hpp"
#include "verbs/needs.hpp"
#include "verbs/rows.hpp"

namespace syntagma {
namespace {

/// Σ_i left_i ⊗ middle_i ⊗ right_i, laid out as in full.hpp.
Matrix sum_of_outer_products(const Matrix& left, const Matrix& middle, const Matrix& right) {
  const std::size_t n = middle.cols();
  require_tensor_size(n, left.cols());
  Matrix tensor(n * n, left.cols());
  const Matrix by_dimension = transposed(middle), right_t = transposed(right);
  for (std::size_t j = 0; j < n; ++j) {
    Matrix slice = right_t;
    multiply_rows(slice, by_dimension.row(j));
    multiply_into(tensor.view().block(j * n, 0, n, left.cols()), slice, left);
  }
  return tensor;
}

/// Of a tensor in dual form. Another model of its join may have kept further triples after these.
Matrix fitted_nouns(const Verb& verb, std::span<const std::uint32_t> rows,
                    MatrixView<const float> words) {
  return gather_rows(words, rows.first(verb.arrays.at("A").rows()));
}

Regression problem_of(const Training& training, Verb& verb) {
  return weighted_regression(training.examples, training.words,
                             keep_constant(verb, training.settings));
}

}  // namespace

void fit_cp(const Training& training, Verb& verb) {
  const auto solve = training.settings.solver == Solver::fast ? fit_cp_fast : fit_cp_adadelta;
  CpFit fit = solve(problem_of(training, verb), training.settings);
  verb.arrays["P"] = std::move(fit.tensor.p);
  verb.arrays["Q"] = std::move(fit.tensor.q);
  verb.arrays["R"] = std::move(fit.tensor.r);
  verb.arrays["cp_loss"] = std::move(fit.losses);
}

Matrix compose_cp(const PhraseBatch& batch) {
  const Verb& verb = batch.verb;
  return multiply(hadamard(map_nouns(batch.subjects, verb.arrays.at("Q"), verb),
                           map_nouns(batch.objects, verb.arrays.at("R"), verb)),
                  verb.arrays.at("P"));
}

void fit_full(const Training& training, Verb& verb) {
  const Regression problem = problem_of(training, verb);
  if (training.settings.solver == Solver::adadelta) {
    require_tensor_size(training.words.cols, problem.targets.cols());
    TensorFit fit = fit_full_adadelta(problem, training.settings);
    verb.arrays["V"] = std::move(fit.tensor);
    verb.arrays["full_loss"] = std::move(fit.losses);
    return;
  }
  RidgeFit fit = fit_full_dual(problem, training.settings.penalty);
  // The coefficients belong to subjects scaled by √w; the stored rows name unscaled ones.
  for (std::size_t i = 0; i < problem.size(); ++i) {
    scale_values(fit.coefficients.row(i), std::sqrt(training.examples.weights[i]));
  }
  verb.subjects = training.examples.subjects;
  verb.objects = training.examples.objects;
  verb.subjects.resize(problem.size());
  verb.objects.resize(problem.size());
  verb.arrays["A"] = std::move(fit.coefficients);
  verb.arrays["full_ridge"] =
      Matrix(1, 2, {static_cast<float>(fit.penalty), static_cast<float>(fit.loss)});
}

Matrix compose_full(const PhraseBatch& batch) {
  const Verb& verb = batch.verb;
  if (verb.arrays.contains("V")) {
    return apply_tensor(verb.arrays.at("V"), with_constant(batch.subjects, constant_of(verb)),
                        with_constant(batch.objects, constant_of(verb)));
  }
  return multiply(
      hadamard(noun_kernel(batch.subjects, fitted_nouns(verb, verb.subjects, batch.words), verb),
               noun_kernel(batch.objects, fitted_nouns(verb, verb.objects, batch.words), verb)),
      verb.arrays.at("A"));
}

// Ridge regression of t - v on s and o together, through the linear kernel SSᵀ + OOᵀ.
void fit_plf(const Training& training, Verb& verb) {
  Regression problem = problem_of(training, verb);
  require_ridge_size(problem.size());
  require_plf_dimensions(training.vector.size(), problem.targets.cols());
  for (std::size_t i = 0; i < problem.size(); ++i) {
    const float root = std::sqrt(training.examples.weights[i]);
    scale_values(problem.objects.row(i), root);
    add_scaled(problem.targets.row(i), -root, training.vector);
  }
  Matrix kernel = multiply(problem.subjects, problem.subjects, Transpose::right);
  multiply_into(kernel, problem.objects, problem.objects, Transpose::right, 1, 1);
  const RidgeFit fit = kernel_ridge(std::move(kernel), problem.targets, training.settings.penalty);
  verb.arrays["subject_map"] = multiply(fit.coefficients, problem.subjects, Transpose::left);
  verb.arrays["object_map"] = multiply(fit.coefficients, problem.objects, Transpose::left);
}

Matrix compose_plf(const PhraseBatch& batch) {
  const Verb& verb = batch.verb;
  Matrix sum = map_nouns(batch.subjects, verb.arrays.at("subject_map"), verb);
  multiply_into(sum, with_constant(batch.objects, constant_of(verb)), verb.arrays.at("object_map"),
                Transpose::right, 1, 1);
  add_to_rows(sum, batch.vector);
  return sum;
}

Matrix expand_tensor(const Verb& verb, MatrixView<const float> words) {
  const auto& arrays = verb.arrays;
  if (arrays.contains("P")) {
    return sum_of_outer_products(arrays.at("P"), arrays.at("Q"), arrays.at("R"));
  }
  if (arrays.contains("A")) {
    return sum_of_outer_products(
        arrays.at("A"), with_constant(fitted_nouns(verb, verb.subjects, words), constant_of(verb)),
        with_constant(fitted_nouns(verb, verb.objects, words), constant_of(verb)));
  }
  return arrays.contains("V") ? arrays.at("V") : Matrix();
}

}  // namespace syntagma
