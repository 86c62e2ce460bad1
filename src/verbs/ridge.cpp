#include "syntagma/verbs/ridge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/shifted_inverse.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {

// With G = (K + γI)⁻¹ the coefficients are A = GT, and the residual of row i when it is left out is
// A_i / G_ii. Three or four values of γ are usual, and so many inverses take a quarter of the time
// of one eigendecomposition.
RidgeFit kernel_ridge(Matrix kernel, const Matrix& targets, double penalty) {
  const std::size_t m = targets.rows();
  if (kernel.rows() != m || kernel.cols() != m) throw std::logic_error("shapes differ");
  double trace = 0;
  for (std::size_t i = 0; i < m; ++i) trace += kernel(i, i);
  if (!std::isfinite(trace)) throw std::runtime_error("a verb's kernel is not finite");
  const double unit = trace > 0 ? trace / static_cast<double>(m) : 1;

  const auto fit_with = [&](double relative) {
    auto inverse = ShiftedInverse::of(kernel, relative * unit);
    while (!inverse) {
      if (relative > 1) throw std::runtime_error("a verb's kernel has negative eigenvalues");
      relative = std::max(10 * relative, 1e-7);
      inverse = ShiftedInverse::of(kernel, relative * unit);
    }
    const std::vector<float> diagonal = inverse->diagonal();
    RidgeFit fit{inverse->times(targets), relative};
    for (std::size_t i = 0; i < m; ++i) {
      const double g = diagonal[i];
      fit.loss += dot(fit.coefficients.row(i), fit.coefficients.row(i)) / (g * g);
    }
    fit.loss /= static_cast<double>(m);
    return fit;
  };
  if (penalty > 0) return fit_with(penalty);

  RidgeFit best = fit_with(1);
  for (const int end : {-6, 4}) {
    for (int step = 1; step <= std::abs(end); ++step) {
      RidgeFit next = fit_with(std::pow(10.0, std::copysign(step / 2.0, end)));
      if (!(next.loss < best.loss)) break;
      best = std::move(next);
    }
    if (best.penalty != 1) break;
  }
  return best;
}

void require_ridge_size(std::size_t triples) {
  if (triples <= kMostRidgeRows) return;
  throw InputError(
      fmt::format("a verb has {} triples, and an exact fit takes {}", triples, kMostRidgeRows),
      "lower triples.per_verb, or use the model cp, selectional or exemplar");
}

}  // namespace syntagma
