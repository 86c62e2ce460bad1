#include "syntagma/verbs/cp.hpp"

#include <array>

#include "syntagma/core/linalg.hpp"
#include "syntagma/verbs/adadelta.hpp"
#include "verbs/rows.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kEpochsPerRound = 10;
constexpr double kStartDeviation = 0.1;

Matrix small_gaussians(std::size_t rows, std::size_t cols, Random& random) {
  Matrix m(rows, cols);
  for (float& x : m.values()) x = static_cast<float>(kStartDeviation * random.normal());
  return m;
}

}  // namespace

Matrix apply_cp(const CpTensor& tensor, const Matrix& subjects, const Matrix& objects) {
  return multiply(hadamard(multiply(subjects, tensor.q, Transpose::right),
                           multiply(objects, tensor.r, Transpose::right)),
                  tensor.p);
}

double cp_loss(const CpTensor& tensor, const Regression& problem) {
  return mean_squared_residual(apply_cp(tensor, problem.subjects, problem.objects),
                               problem.targets);
}

// With X = SQᵀ, Y = ORᵀ and E = (2/B)((X ⊙ Y)P - T):
//   ∂P = (X ⊙ Y)ᵀE,   ∂Q = (EPᵀ ⊙ Y)ᵀS,   ∂R = (EPᵀ ⊙ X)ᵀO.
Matrix cp_gradient(const CpTensor& tensor, Matrix CpTensor::*factor, const Regression& batch) {
  const Matrix x = multiply(batch.subjects, tensor.q, Transpose::right);
  const Matrix y = multiply(batch.objects, tensor.r, Transpose::right);
  const Matrix hidden = hadamard(x, y);
  const float scale = 2 / static_cast<float>(batch.size());
  Matrix e = batch.targets;
  multiply_into(e, hidden, tensor.p, Transpose::none, scale, -scale);
  if (factor == &CpTensor::p) return multiply(hidden, e, Transpose::left);
  const bool subject = factor == &CpTensor::q;
  return multiply(hadamard(multiply(e, tensor.p, Transpose::right), subject ? y : x),
                  subject ? batch.subjects : batch.objects, Transpose::left);
}

CpFit fit_cp_adadelta(const Regression& problem, const FitSettings& settings) {
  const auto [fit, check] = split_tenth(problem, settings.seed);
  Random random(settings.seed, "cp-adadelta");
  CpTensor tensor{small_gaussians(settings.rank, problem.targets.cols(), random),
                  small_gaussians(settings.rank, problem.subjects.cols(), random),
                  small_gaussians(settings.rank, problem.objects.cols(), random)};
  CpTensor best = tensor;
  constexpr std::array kFactors{&CpTensor::p, &CpTensor::q, &CpTensor::r};
  std::vector<Adadelta> optimisers;
  for (const auto factor : kFactors) {
    optimisers.emplace_back((tensor.*factor).values().size(), settings);
  }
  LossCurve curve;
  curve.record(cp_loss(tensor, fit), cp_loss(tensor, check));

  for (std::size_t done = 0; done < settings.epochs; done += kEpochsPerRound) {
    for (std::size_t f = 0; f < kFactors.size(); ++f) {
      for (std::size_t e = done; e < std::min(done + kEpochsPerRound, settings.epochs); ++e) {
        for (const auto& rows : shuffled_batches(fit.size(), settings.batch, random)) {
          optimisers[f].step((tensor.*kFactors[f]).values(),
                             cp_gradient(tensor, kFactors[f], fit.select(rows)).values());
        }
      }
    }
    const bool lowest = curve.record(cp_loss(tensor, fit), cp_loss(tensor, check));
    // The start is noise, so the first round is kept even if it is no better.
    if (lowest || done == 0) best = tensor;
    if (!lowest) break;
  }
  return {std::move(best), curve.matrix()};
}

}  // namespace syntagma
