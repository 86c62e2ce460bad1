#include "syntagma/verbs/full.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TensorFit& self) {
  static_assert(copies<TensorFit>);
  makes<TensorFit>({});
  makes<TensorFit>({.tensor = field<Matrix>(self.tensor), .losses = field<Matrix>(self.losses)});
  makes<TensorFit>({like(self.tensor), like(self.losses)});
}

void use_verbs_full() {
  is<Matrix>(apply_tensor(arg<const Matrix&>(), arg<const Matrix&>(), arg<const Matrix&>()));
  is<Matrix>(product_kernel(arg<const Matrix&>(), arg<const Matrix&>(), arg<const Matrix&>(),
                            arg<const Matrix&>()));
  is<RidgeFit>(fit_full_dual(arg<const Regression&>(), arg<double>()));
  is<Matrix>(
      tensor_gradient_slice(arg<const Regression&>(), arg<const Matrix&>(), arg<std::size_t>()));
  is<TensorFit>(fit_full_adadelta(arg<const Regression&>(), arg<const FitSettings&>()));
}

}  // namespace api
