#include <algorithm>
#include <cmath>

#include "core/shifted_inverse.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/verbs/adadelta.hpp"
#include "syntagma/verbs/cp.hpp"
#include "verbs/lbfgs.hpp"
#include "verbs/rows.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kMostSteps = 300;
constexpr std::size_t kPatience = 5;     // steps without a real gain on the held-out tenth
constexpr double kRealGain = 1e-3;       // relative
constexpr double kPenaltyPerLoss = 0.5;  // chosen on held-out triples
constexpr double kLeastPenalty = 1e-4;   // keeps HᵀH + λI positive in single precision
constexpr double kStartNoise = 0.3;

/// P = (HᵀH + λI)⁻¹HᵀT; NaN if the system is singular, which a line search then steps back from.
Matrix ridge_solution(const Matrix& hidden, const Matrix& targets, double penalty) {
  if (const auto inverse = ShiftedInverse::of(multiply(hidden, hidden, Transpose::left), penalty))
    return inverse->times(multiply(hidden, targets, Transpose::left));
  return {hidden.cols(), targets.cols(),
          std::vector(hidden.cols() * targets.cols(), std::nanf(""))};
}

double squared_norm(const Matrix& m) { return dot(m.values(), m.values()); }

/// Scales the rows to a mean square length of 1, so that one penalty suits any vectors, and
/// returns the factor.
float standardize(Matrix& m) {
  const double mean = squared_norm(m) / static_cast<double>(m.rows());
  const auto factor = static_cast<float>(mean > 0 ? 1 / std::sqrt(mean) : 1);
  scale_values(m.values(), factor);
  return factor;
}

// Q_r and R_r start as the subject and object of a triple, so the hidden units are columns of the
// full tensor's kernel, and the first P is already a Nyström approximation of its solution. The
// noise tells apart components that share a noun.
std::vector<float> start_from_triples(const Regression& fit, const FitSettings& settings) {
  Random random(settings.seed, "cp-fast");
  const std::vector<std::uint32_t> rows = shuffled_rows(fit.size(), random);
  const double deviation = kStartNoise / std::sqrt(static_cast<double>(fit.subjects.cols()));
  std::vector<float> start;
  for (const Matrix* nouns : {&fit.subjects, &fit.objects}) {
    for (std::size_t r = 0; r < settings.rank; ++r) {
      for (const float x : nouns->row(rows[r % rows.size()])) {
        start.push_back(static_cast<float>(x + deviation * random.normal()));
      }
    }
  }
  return start;
}

}  // namespace

// P is at its optimum, so the gradient in Q and R is that of the plain objective with P fixed.
double cp_projected_objective(CpTensor& tensor, const Regression& problem, double penalty,
                              CpTensor& gradient) {
  Matrix x = multiply(problem.subjects, tensor.q, Transpose::right);
  Matrix y = multiply(problem.objects, tensor.r, Transpose::right);
  const Matrix hidden = hadamard(x, y);
  tensor.p = ridge_solution(hidden, problem.targets, penalty);
  Matrix residuals = problem.targets;
  multiply_into(residuals, hidden, tensor.p, Transpose::none, 1, -1);
  const Matrix back = multiply(residuals, tensor.p, Transpose::right);

  const auto shrink = static_cast<float>(2 * penalty);
  gradient.q = tensor.q;
  gradient.r = tensor.r;
  multiply_into(gradient.q, hadamard(std::move(y), back), problem.subjects, Transpose::left, 2,
                shrink);
  multiply_into(gradient.r, hadamard(std::move(x), back), problem.objects, Transpose::left, 2,
                shrink);
  return squared_norm(residuals) +
         penalty * (squared_norm(tensor.p) + squared_norm(tensor.q) + squared_norm(tensor.r));
}

CpFit fit_cp_fast(const Regression& problem, const FitSettings& settings) {
  Regression all = problem;
  const float subject_scale = standardize(all.subjects), object_scale = standardize(all.objects);
  const float target_scale = standardize(all.targets);
  const TenthSplit split = split_tenth(all, settings.seed);

  // Read as a prior, the penalty is in proportion to the noise, which the held-out loss estimates.
  const auto penalty_for = [&](double loss) {
    return settings.penalty > 0 ? settings.penalty
                                : std::max(kLeastPenalty, kPenaltyPerLoss * loss);
  };
  double penalty = penalty_for(1), fit_loss = 0;
  const Matrix zeros(settings.rank, all.subjects.cols());
  const std::size_t half = zeros.values().size();
  CpTensor tensor{{}, zeros, zeros}, gradient;
  Lbfgs search(
      [&](std::span<const float> x, std::span<float> g) {
        std::ranges::copy(x.first(half), tensor.q.data());
        std::ranges::copy(x.last(half), tensor.r.data());
        const double value = cp_projected_objective(tensor, split.fit, penalty, gradient);
        std::ranges::copy(gradient.q.values(), g.data());
        std::ranges::copy(gradient.r.values(), g.data() + half);
        fit_loss = (value - penalty * (squared_norm(tensor.p) + dot(x, x))) /
                   static_cast<double>(split.fit.size());
        return value;
      },
      start_from_triples(split.fit, settings));

  CpTensor best;
  LossCurve curve;
  const double to_loss = 1 / (static_cast<double>(target_scale) * target_scale);
  double to_beat = HUGE_VAL;
  for (std::size_t step = 0, idle = 0; step < kMostSteps; ++step) {
    const double loss = cp_loss(tensor, split.check);
    if (curve.record(fit_loss * to_loss, loss * to_loss)) best = tensor;
    idle = loss < to_beat ? 0 : idle + 1;
    if (idle == 0) to_beat = loss * (1 - kRealGain);
    if (penalty_for(loss) < 0.8 * penalty) {
      penalty = penalty_for(loss);
      search.refresh();
    }
    if (idle == kPatience || !search.step()) break;
  }

  // The closed form lets P learn from the held-out tenth too.
  cp_projected_objective(best, all, penalty, gradient);
  if (!std::isfinite(squared_norm(best.p))) throw std::runtime_error("a CP fit is singular");
  scale_values(best.p.values(), 1 / target_scale);
  scale_values(best.q.values(), subject_scale);
  scale_values(best.r.values(), object_scale);
  return {std::move(best), curve.matrix()};
}

}  // namespace syntagma
