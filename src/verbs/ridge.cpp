#include "syntagma/verbs/ridge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"
#include "verbs/rows.hpp"

namespace syntagma {

// With K = UᵀΛU and G = (K + γI)⁻¹ = Uᵀ(Λ + γ)⁻¹U, the coefficients are A = GT, and the residual
// of row i when it is left out is A_i / G_ii. So each further γ costs one product.
RidgeFit kernel_ridge(Matrix kernel, const Matrix& targets, double penalty) {
  const std::size_t m = targets.rows();
  const Eigensystem<float> eigen = symmetric_eigen(std::move(kernel));
  const std::vector<float>& values = eigen.values;
  const Matrix& u = eigen.vectors;
  const double trace = std::accumulate(values.begin(), values.end(), 0.0);
  const double unit = trace > 0 ? trace / static_cast<double>(m) : 1;
  const Matrix squares = hadamard(u, u), rotated = multiply(u, targets);

  const auto fit_with = [&](double relative) {
    Matrix shrinkage(1, m), shrunk = rotated;
    for (std::size_t e = 0; e < m; ++e) {
      shrinkage(0, e) = static_cast<float>(1 / (std::max(values[e], 0.0F) + relative * unit));
      scale_values(shrunk.row(e), shrinkage(0, e));
    }
    const Matrix diagonal = multiply(shrinkage, squares);
    RidgeFit fit{multiply(u, shrunk, Transpose::left), relative};
    for (std::size_t i = 0; i < m; ++i) {
      const double g = diagonal(0, i);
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
