// Dual coordinate descent with shrinking (Hsieh et al. 2008; Ho and Lin 2012). LIBLINEAR has the
// same method, but on sparse rows of 16 bytes a number and in an order drawn from rand(), which
// would make a result depend on what its rank did before.
#include "syntagma/learn/linear.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "learn/pieces.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"

namespace syntagma {
namespace {

constexpr double kDualTolerance = 0.01;
constexpr std::size_t kMaxDualPasses = 1000;

/// Both losses have the dual  min |w|²/2 − Σ y β + ε Σ |β|  with w = Σ β x and low ≤ β ≤ high.
struct DualVariable {
  std::span<const float> x;
  double y, low, high, square, beta = 0;
};

double linear_score(std::span<const float> weights, std::span<const float> x) {
  return dot(weights.first(x.size()), x) + weights.back();
}

/// One exact step on each variable. Drops those that are held at a bound, or at zero, by more than
/// `slack`, and returns the largest slope that was free to be followed.
double dual_pass(std::vector<DualVariable*>& active, std::span<float> w, double epsilon,
                 double slack) {
  double steepest = 0;
  std::size_t kept = 0;
  for (DualVariable* v : active) {
    const double gradient = linear_score(w, v->x) - v->y;
    constexpr double kBlocked = -std::numeric_limits<double>::infinity();
    const double up = v->beta < v->high ? -gradient - (v->beta < 0 ? -epsilon : epsilon) : kBlocked;
    const double down = v->beta > v->low ? gradient - (v->beta > 0 ? -epsilon : epsilon) : kBlocked;
    const double slope = std::max(up, down);
    if (slope >= -slack) active[kept++] = v;
    if (slope <= 0) continue;
    steepest = std::max(steepest, slope);
    const double free = v->beta - gradient / v->square;
    const double shrunk = std::copysign(std::max(std::abs(free) - epsilon / v->square, 0.0), free);
    const double beta = std::clamp(shrunk, v->low, v->high);
    const auto step = static_cast<float>(beta - v->beta);
    add_scaled(w.first(v->x.size()), step, v->x);
    w.back() += step;
    v->beta = beta;
  }
  active.resize(kept);
  return steepest;
}

void solve_dual(std::vector<DualVariable> variables, std::span<float> w, double epsilon,
                Random random) {
  std::vector<DualVariable*> active;
  double slack = 0;
  for (std::size_t steps = 0; steps < kMaxDualPasses * variables.size();) {
    const bool whole = active.empty();
    if (whole) {
      for (auto& variable : variables) active.push_back(&variable);
      slack = std::numeric_limits<double>::infinity();
    }
    random.shuffle(active);
    steps += active.size();
    slack = dual_pass(active, w, epsilon, slack);
    if (slack > kDualTolerance) continue;
    if (whole) return;
    active.clear();
  }
  warn({}, "the linear learner stopped short of its optimum; a smaller learner.c converges sooner");
}

std::size_t linear_machines(const Targets& targets) {
  return targets.classes.size() > 2 ? targets.classes.size() : 1;
}

MachinePiece train_linear_machine(const Matrix& features, std::size_t k, const Targets& targets,
                                  const Subset& subset, const LearnerOptions& options,
                                  std::uint64_t seed) {
  const auto costs = class_costs(targets, subset, options);
  std::vector<DualVariable> variables;
  for (const auto example : subset) {
    const auto x = features.row(example);
    DualVariable v{x, targets.values[example], -options.c, options.c, dot(x, x) + 1};
    if (!std::isfinite(v.square)) {
      throw InputError("a feature is too large for the learner, or is not a number",
                       "normalise the kernel, or lower its weight");
    }
    if (!targets.is_regression()) {
      const auto own = static_cast<std::size_t>(v.y);
      const double bound = options.c * costs[own];
      v.y = own == (linear_machines(targets) == 1 ? 1 : k) ? 1 : -1;
      v.low = std::min(v.y * bound, 0.0);
      v.high = std::max(v.y * bound, 0.0);
    }
    variables.push_back(v);
  }
  std::vector<float> weights(features.cols() + 1);
  solve_dual(std::move(variables), weights, targets.is_regression() ? options.epsilon : 0,
             Random(seed, "linear-order", k));
  return {.weights = {weights.begin(), weights.end()}};
}

Machine join_linear_machines(const Targets& targets, const Subset&,
                             std::span<const MachinePiece> machines) {
  LinearModel model{Matrix(machines.size(), machines[0].weights.size()), targets.is_regression()};
  for (std::size_t k = 0; k < machines.size(); ++k)
    std::ranges::copy(machines[k].weights, model.weights.row(k).begin());
  return model;
}

}  // namespace

const Splitting kLinearSplitting{
    [](const Targets& targets) { return std::vector<Subset>(linear_machines(targets)); },
    [](Matrix rows, Subset) -> PieceTrainer {
      return std::bind_front(train_linear_machine, std::move(rows));
    },
    join_linear_machines};

Prediction LinearModel::predict(std::span<const float> features) const {
  std::vector<double> scores;
  for (std::size_t k = 0; k < weights.rows(); ++k) {
    scores.push_back(linear_score(weights.row(k), features));
  }
  if (regression) return {scores[0], scores[0]};
  if (scores.size() == 1) return {scores[0] > 0 ? 1.0 : 0.0, scores[0]};
  const auto winner = std::ranges::max_element(scores) - scores.begin();
  std::ranges::sort(scores, std::greater{});
  return {static_cast<double>(winner), scores[0] - scores[1]};
}

LinearModel train_linear(const Matrix& features, const Targets& targets, const Subset& subset,
                         const LearnerOptions& options, std::uint64_t seed) {
  std::vector<MachinePiece> machines;
  for (std::size_t k = 0; k < linear_machines(targets); ++k)
    machines.push_back(train_linear_machine(features, k, targets, subset, options, seed));
  return std::get<LinearModel>(join_linear_machines(targets, subset, machines));
}

}  // namespace syntagma
