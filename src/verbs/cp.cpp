#include "syntagma/verbs/cp.hpp"

#include <array>
#include <numeric>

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

/// The gradient in one factor, for as long as the other two stay as they are. With X = SQᵀ, Y =
/// ORᵀ, H = X ⊙ Y and E = (2/B)(HP - T),
///   ∂P = HᵀE,   ∂Q = (EPᵀ ⊙ Y)ᵀS,   ∂R = (EPᵀ ⊙ X)ᵀO,   where EPᵀ = (2/B)(H PPᵀ - TPᵀ).
/// What the other factors decide is computed once, for all rows.
class FactorGradient {
 public:
  FactorGradient(const CpTensor& tensor, Matrix CpTensor::*factor, const Regression& problem)
      : factor_(tensor.*factor) {
    const auto x = [&] { return multiply(problem.subjects, tensor.q, Transpose::right); };
    const auto y = [&] { return multiply(problem.objects, tensor.r, Transpose::right); };
    if (factor == &CpTensor::p) {
      fixed_ = hadamard(x(), y());
      targets_ = problem.targets;
      return;
    }
    nouns_ = factor == &CpTensor::q ? &problem.subjects : &problem.objects;
    fixed_ = factor == &CpTensor::q ? y() : x();
    targets_ = multiply(problem.targets, tensor.p, Transpose::right);
    p_squared_ = multiply(tensor.p, tensor.p, Transpose::right);
  }

  Matrix operator()(std::span<const std::uint32_t> rows) const {
    const float scale = 2 / static_cast<float>(rows.size());
    const Matrix fixed = gather_rows(fixed_, rows);
    Matrix errors = gather_rows(targets_, rows);
    if (nouns_ == nullptr) {
      multiply_into(errors, fixed, factor_, Transpose::none, scale, -scale);
      return multiply(fixed, errors, Transpose::left);
    }
    const Matrix nouns = gather_rows(*nouns_, rows);
    multiply_into(errors, hadamard(multiply(nouns, factor_, Transpose::right), fixed), p_squared_,
                  Transpose::none, scale, -scale);
    return multiply(hadamard(std::move(errors), fixed), nouns, Transpose::left);
  }

 private:
  const Matrix& factor_;
  const Matrix* nouns_ = nullptr;  ///< S or O; none for P
  Matrix fixed_, targets_;         ///< H and T for P; otherwise Y or X, and TPᵀ
  Matrix p_squared_;
};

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

Matrix cp_gradient(const CpTensor& tensor, Matrix CpTensor::*factor, const Regression& batch) {
  std::vector<std::uint32_t> rows(batch.size());
  std::iota(rows.begin(), rows.end(), 0);
  return FactorGradient(tensor, factor, batch)(rows);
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
      const FactorGradient gradient(tensor, kFactors[f], fit);
      for (std::size_t e = done; e < std::min(done + kEpochsPerRound, settings.epochs); ++e) {
        for (const auto& rows : shuffled_batches(fit.size(), settings.batch, random)) {
          optimisers[f].step((tensor.*kFactors[f]).values(), gradient(rows).values());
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
