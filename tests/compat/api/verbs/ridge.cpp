#include "syntagma/verbs/ridge.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(RidgeFit& self) {
  static_assert(copies<RidgeFit>);
  makes<RidgeFit>({});
  makes<RidgeFit>({.coefficients = field<Matrix>(self.coefficients),
                   .penalty = field<double>(self.penalty),
                   .loss = field<double>(self.loss)});
  makes<RidgeFit>({like(self.coefficients), like(self.penalty), like(self.loss)});
}

void use_verbs_ridge() {
  is<std::size_t>(kMostRidgeRows);
  is<RidgeFit>(kernel_ridge(arg<Matrix>(), arg<const Matrix&>(), arg<double>()));
  require_ridge_size(arg<std::size_t>());
}

}  // namespace api
