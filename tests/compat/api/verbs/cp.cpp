#include "syntagma/verbs/cp.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(CpTensor& self) {
  static_assert(copies<CpTensor>);
  makes<CpTensor>({});
  makes<CpTensor>(
      {.p = field<Matrix>(self.p), .q = field<Matrix>(self.q), .r = field<Matrix>(self.r)});
  makes<CpTensor>({like(self.p), like(self.q), like(self.r)});
}

void use(CpFit& self) {
  static_assert(copies<CpFit>);
  makes<CpFit>({});
  makes<CpFit>({.tensor = field<CpTensor>(self.tensor), .losses = field<Matrix>(self.losses)});
  makes<CpFit>({like(self.tensor), like(self.losses)});
}

void use_verbs_cp() {
  is<Matrix>(apply_cp(arg<const CpTensor&>(), arg<const Matrix&>(), arg<const Matrix&>()));
  is<double>(cp_loss(arg<const CpTensor&>(), arg<const Regression&>()));
  is<Matrix>(
      cp_gradient(arg<const CpTensor&>(), arg<Matrix CpTensor::*>(), arg<const Regression&>()));
  is<double>(cp_projected_objective(arg<CpTensor&>(), arg<const Regression&>(), arg<double>(),
                                    arg<CpTensor&>()));
  is<CpFit>(fit_cp_adadelta(arg<const Regression&>(), arg<const FitSettings&>()));
  is<CpFit>(fit_cp_fast(arg<const Regression&>(), arg<const FitSettings&>()));
}

}  // namespace api
