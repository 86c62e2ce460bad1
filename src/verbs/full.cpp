#include "syntagma/verbs/full.hpp"

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/simd.hpp"
#include "syntagma/verbs/adadelta.hpp"
#include "verbs/rows.hpp"

namespace syntagma {
namespace {

/// out = diag(s_j) O: the columns jN .. jN + N - 1 of the batch's outer products. Taking a slice at
/// a time keeps each product's operands, and ADADELTA's step after it, in the cache.
SYNTAGMA_VECTORIZED void outer_slice(float* out, MatrixView<const float> subjects, std::size_t j,
                                     MatrixView<const float> objects) {
  for (std::size_t i = 0; i < objects.rows; ++i, out += objects.cols) {
    const float s = subjects(i, j);
    const float* o = &objects(i, 0);
#pragma omp simd
    for (std::size_t k = 0; k < objects.cols; ++k) out[k] = s * o[k];
  }
}

double tensor_loss(const Matrix& tensor, const Regression& problem) {
  return mean_squared_residual(apply_tensor(tensor, problem.subjects, problem.objects),
                               problem.targets);
}

}  // namespace

Matrix apply_tensor(const Matrix& tensor, const Matrix& subjects, const Matrix& objects) {
  const std::size_t n = objects.cols();
  if (tensor.rows() != n * n) throw std::logic_error("a tensor does not fit its nouns");
  Matrix phrases(objects.rows(), tensor.cols()), slice(objects.rows(), n);
  for (std::size_t j = 0; j < n; ++j) {
    outer_slice(slice.data(), subjects, j, objects);
    multiply_into(phrases, slice, tensor.view().block(j * n, 0, n, tensor.cols()), Transpose::none,
                  1, 1);
  }
  return phrases;
}

Matrix product_kernel(const Matrix& subjects1, const Matrix& objects1, const Matrix& subjects2,
                      const Matrix& objects2) {
  return hadamard(multiply(subjects1, subjects2, Transpose::right),
                  multiply(objects1, objects2, Transpose::right));
}

RidgeFit fit_full_dual(const Regression& problem, double penalty) {
  require_ridge_size(problem.size());
  return kernel_ridge(
      product_kernel(problem.subjects, problem.objects, problem.subjects, problem.objects),
      problem.targets, penalty);
}

Matrix tensor_gradient_slice(const Regression& batch, const Matrix& residuals, std::size_t j) {
  Matrix slice(batch.size(), batch.objects.cols()), gradient(slice.cols(), residuals.cols());
  outer_slice(slice.data(), batch.subjects, j, batch.objects);
  multiply_into(gradient, slice, residuals, Transpose::left, 2 / static_cast<float>(batch.size()),
                1);
  return gradient;
}

TensorFit fit_full_adadelta(const Regression& problem, const FitSettings& settings) {
  const auto [fit, check] = split_tenth(problem, settings.seed);
  const std::size_t n = problem.objects.cols(), s = problem.targets.cols();
  Matrix tensor(n * n, s), best = tensor;
  Adadelta optimiser(n * n * s, settings);
  Random random(settings.seed, "verb-batches");
  LossCurve curve;
  curve.record(mean_squared_residual(Matrix(fit.size(), s), fit.targets),
               mean_squared_residual(Matrix(check.size(), s), check.targets));

  for (std::size_t epoch = 0; epoch < settings.epochs; ++epoch) {
    double squares = 0;
    for (const auto& rows : shuffled_batches(fit.size(), settings.batch, random)) {
      const Regression batch = fit.select(rows);
      Matrix residuals = apply_tensor(tensor, batch.subjects, batch.objects);
      add_scaled(residuals.values(), -1, batch.targets.values());
      squares += dot(residuals.values(), residuals.values());
      for (std::size_t j = 0; j < n; ++j) {
        optimiser.step(tensor.values(), tensor_gradient_slice(batch, residuals, j).values(),
                       j * n * s);
      }
    }
    const bool lowest =
        curve.record(squares / static_cast<double>(fit.size()), tensor_loss(tensor, check));
    // The zero tensor composes nothing, so the first epoch is kept even if it is no better.
    if (lowest || epoch == 0) best = tensor;
    if (!lowest) break;
  }
  return {std::move(best), curve.matrix()};
}

}  // namespace syntagma
