#include <cmath>

#include "support/support.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/verbs/adadelta.hpp"
#include "syntagma/verbs/cp.hpp"
#include "syntagma/verbs/full.hpp"

namespace syntagma {
namespace {

using test::random_matrix;

Regression random_problem(std::size_t m, std::size_t n, std::size_t s, std::uint64_t seed) {
  Regression problem{random_matrix(m, n, seed), random_matrix(m, n, seed + 1),
                     random_matrix(m, s, seed + 2)};
  normalize_rows(problem.subjects);
  normalize_rows(problem.objects);
  return problem;
}

CpTensor random_cp(std::size_t rank, std::size_t n, std::size_t s) {
  return {random_matrix(rank, s, 71), random_matrix(rank, n, 72), random_matrix(rank, n, 73)};
}

Regression planted_problem(const CpTensor& truth, std::size_t m, std::uint64_t seed) {
  Regression problem = random_problem(m, truth.q.cols(), truth.p.cols(), seed);
  problem.targets = apply_cp(truth, problem.subjects, problem.objects);
  return problem;
}

/// The residual as a share of the targets' own square.
double unexplained(const Matrix& predicted, const Matrix& targets) {
  return mean_squared_residual(predicted, targets) /
         mean_squared_residual(Matrix(targets.rows(), targets.cols()), targets);
}

void expect_gradient(Matrix& array, std::span<const float> gradient,
                     const std::function<double()>& loss, double tolerance) {
  constexpr float kStep = 0.01F;
  ASSERT_EQ(gradient.size(), array.values().size());
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    const float x = array.values()[i];
    array.values()[i] = x + kStep;
    const double above = loss();
    array.values()[i] = x - kStep;
    const double below = loss();
    array.values()[i] = x;
    EXPECT_NEAR(gradient[i], (above - below) / (2 * kStep), tolerance) << i;
  }
}

/// Gauss-Jordan elimination of a positive definite system.
MatrixD solve_plainly(MatrixD a, MatrixD b) {
  for (std::size_t pivot = 0; pivot < a.rows(); ++pivot) {
    for (std::size_t r = 0; r < a.rows(); ++r) {
      const double factor = (a(r, pivot) - (r == pivot ? 1 : 0)) / a(pivot, pivot);
      for (double* row : {a.data(), b.data()}) {
        const std::size_t cols = row == a.data() ? a.cols() : b.cols();
        for (std::size_t c = 0; c < cols; ++c) row[r * cols + c] -= factor * row[pivot * cols + c];
      }
    }
  }
  return b;
}

/// The ridge optimum over all N² × S parameters.
Matrix primal_tensor(const Regression& problem, double gamma) {
  const std::size_t n = problem.subjects.cols();
  MatrixD x(problem.size(), n * n);
  for (std::size_t i = 0; i < x.rows(); ++i) {
    for (std::size_t c = 0; c < n * n; ++c) {
      x(i, c) = problem.subjects(i, c / n) * problem.objects(i, c % n);
    }
  }
  MatrixD gram = multiply(x, x, Transpose::left);
  for (std::size_t c = 0; c < n * n; ++c) gram(c, c) += gamma;
  return matrix_cast<float>(
      solve_plainly(gram, multiply(x, matrix_cast<double>(problem.targets), Transpose::left)));
}

TEST(FullTensor, TheDualSolutionIsThePrimalOne) {
  const Regression problem = random_problem(30, 4, 3, 1), unseen = random_problem(10, 4, 3, 5);
  const RidgeFit dual = fit_full_dual(problem, 0.3);  // unit nouns make K's diagonal 1
  const Matrix kernel =
      product_kernel(unseen.subjects, unseen.objects, problem.subjects, problem.objects);
  EXPECT_LT(unexplained(multiply(kernel, dual.coefficients),
                        apply_tensor(primal_tensor(problem, 0.3), unseen.subjects, unseen.objects)),
            1e-9);
}

TEST(FullTensor, TheLeaveOneOutLossIsThatOfLeavingEachOut) {
  const Regression problem = random_problem(12, 3, 2, 1);
  double loss = 0;
  for (std::uint32_t out = 0; out < problem.size(); ++out) {
    std::vector<std::uint32_t> rest;
    for (std::uint32_t i = 0; i < problem.size(); ++i) {
      if (i != out) rest.push_back(i);
    }
    const Regression one = problem.select({&out, 1});
    const Matrix tensor = primal_tensor(problem.select(rest), 0.1);
    loss += mean_squared_residual(apply_tensor(tensor, one.subjects, one.objects), one.targets);
  }
  EXPECT_NEAR(fit_full_dual(problem, 0.1).loss, loss / 12, 1e-4);
}

TEST(FullTensor, APenaltyBelowRoundingIsRaisedUntilTheKernelHasAnInverse) {
  const RidgeFit fit = kernel_ridge(Matrix(2, 2, {1, 1, 1, 1}), Matrix(2, 1, {3, 3}), 1e-12);
  EXPECT_GT(fit.penalty, 1e-8);
  EXPECT_LT(fit.penalty, 1e-5);
  EXPECT_NEAR(fit.coefficients(0, 0) + fit.coefficients(1, 0), 3, 1e-3);
}

TEST(FullTensor, ThePenaltyIsLowForCleanTargetsAndHighForNoise) {
  EXPECT_LT(fit_full_dual(planted_problem(random_cp(2, 5, 4), 100, 1), 0).penalty, 0.01);
  EXPECT_GT(fit_full_dual(random_problem(100, 5, 40, 1), 0).penalty, 9);
  EXPECT_TRUE(test::refuses([] { require_ridge_size(kMostRidgeRows + 1); }, {"triples.per_verb"}));
}

TEST(FullTensor, TheGradientIsTheNumericalOne) {
  const Regression batch = random_problem(7, 3, 2, 1);
  Matrix tensor = random_matrix(9, 2, 9);
  const auto phrases = [&] { return apply_tensor(tensor, batch.subjects, batch.objects); };
  Matrix residuals = phrases();
  add_scaled(residuals.values(), -1, batch.targets.values());
  std::vector<float> gradient;
  for (std::size_t j = 0; j < 3; ++j) {
    const Matrix slice = tensor_gradient_slice(batch, residuals, j);
    gradient.insert(gradient.end(), slice.values().begin(), slice.values().end());
  }
  expect_gradient(
      tensor, gradient, [&] { return mean_squared_residual(phrases(), batch.targets); }, 1e-3);
}

TEST(FullTensor, AdadeltaLearnsAPlantedTensor) {
  const CpTensor truth = random_cp(2, 5, 4);
  const Regression unseen = planted_problem(truth, 50, 9);
  const TensorFit fit = fit_full_adadelta(planted_problem(truth, 400, 1), {});
  EXPECT_LT(unexplained(apply_tensor(fit.tensor, unseen.subjects, unseen.objects), unseen.targets),
            0.05);
  EXPECT_LE(fit.losses.rows(), 501);
}

TEST(FullTensor, AdadeltaStopsWhenTheHeldOutLossRisesAndKeepsTheTensorBefore) {
  Regression problem = planted_problem(random_cp(1, 8, 4), 60, 1);
  add_scaled(problem.targets.values(), 1, random_matrix(60, 4, 8).values());
  const TensorFit fit = fit_full_adadelta(problem, {});
  const std::size_t last = fit.losses.rows() - 1;
  ASSERT_GT(last, 1);
  ASSERT_LT(last, 500);
  EXPECT_GE(fit.losses(last, 1), fit.losses(last - 1, 1));
  const Regression check = split_tenth(problem, 1).check;
  EXPECT_EQ(check.size(), 6);
  EXPECT_FLOAT_EQ(
      mean_squared_residual(apply_tensor(fit.tensor, check.subjects, check.objects), check.targets),
      fit.losses(last - 1, 1));
}

TEST(Adadelta, TwoStepsMatchAHandCalculation) {
  Adadelta optimiser(2, {.rho = 0.5F, .epsilon = 2});
  std::vector<float> x{7, 0};
  optimiser.step(x, std::vector<float>{2}, 1);  // E[g²] = 2: the step is 2 √(2 / 4), E[Δ²] = 1
  EXPECT_FLOAT_EQ(x[1], -std::sqrt(2.0F));
  optimiser.step(x, std::vector<float>{2}, 1);  // E[g²] = 3: the step is 2 √(3 / 5)
  EXPECT_FLOAT_EQ(x[1], -std::sqrt(2.0F) - 2 * std::sqrt(0.6F));
  EXPECT_EQ(x[0], 7);
}

TEST(CpTensor, TheGradientsAreTheNumericalOnes) {
  const Regression batch = random_problem(9, 4, 3, 1);
  CpTensor tensor = random_cp(2, 4, 3);
  for (const auto factor : {&CpTensor::p, &CpTensor::q, &CpTensor::r}) {
    expect_gradient(
        tensor.*factor, cp_gradient(tensor, factor, batch).values(),
        [&] { return cp_loss(tensor, batch); }, 1e-3);
  }
  CpTensor gradient, unused;
  cp_projected_objective(tensor, batch, 0.5, gradient);
  for (const auto factor : {&CpTensor::q, &CpTensor::r}) {
    expect_gradient(
        tensor.*factor, (gradient.*factor).values(),
        [&] { return cp_projected_objective(tensor, batch, 0.5, unused); }, 5e-3);
  }
}

// The problem is not convex, so the solver is given two components to spare.
TEST(CpTensor, TheFastSolverRecoversAPlantedTensorAtAnyScale) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    CpTensor truth = random_cp(3, 10, 8);
    for (float& x : truth.p.values()) x *= std::pow(30.0F, static_cast<float>(seed) - 2);
    const Regression unseen = planted_problem(truth, 50, 99);
    const CpFit fit = fit_cp_fast(planted_problem(truth, 400, seed), {.rank = 5, .seed = seed});
    EXPECT_LT(unexplained(apply_cp(fit.tensor, unseen.subjects, unseen.objects), unseen.targets),
              1e-4)
        << seed;
  }
}

TEST(CpTensor, AdadeltaLearnsAPlantedTensor) {
  const CpTensor truth = random_cp(2, 6, 4);
  const Regression unseen = planted_problem(truth, 50, 9);
  const CpFit fit = fit_cp_adadelta(planted_problem(truth, 400, 1), {.rank = 4});
  EXPECT_LT(unexplained(apply_cp(fit.tensor, unseen.subjects, unseen.objects), unseen.targets),
            0.02);
  EXPECT_LE(fit.losses.rows(), 51);
  EXPECT_LT(fit.losses(fit.losses.rows() - 1, 0), fit.losses(0, 0) / 10);
}

TEST(CpTensor, AVerbWithFewerTriplesThanItsRankStillComposes) {
  for (const std::size_t triples : {1, 2, 5}) {
    const Regression problem = random_problem(triples, 6, 4, 1);
    for (const auto solve : {fit_cp_fast, fit_cp_adadelta}) {
      const Matrix phrases =
          apply_cp(solve(problem, {.rank = 8}).tensor, problem.subjects, problem.objects);
      EXPECT_GT(cosine(phrases.values(), problem.targets.values()), 0) << triples;
    }
  }
}

}  // namespace
}  // namespace syntagma
