// Low-rank tensors in canonical polyadic form: V(s, o) = Pᵀ(Qs ⊙ Ro). They are never expanded.
#pragma once

#include "syntagma/verbs/verb.hpp"

namespace syntagma {

struct CpTensor {
  Matrix p, q, r;  ///< rank × S, rank × N, rank × N
};

/// Row i of the result, B × S, is V(subjects_i, objects_i).
Matrix apply_cp(const CpTensor& tensor, const Matrix& subjects, const Matrix& objects);

/// The mean squared residual.
double cp_loss(const CpTensor& tensor, const Regression& problem);

/// The gradient of cp_loss() in one factor, as in cp_gradient(tensor, &CpTensor::q, batch).
Matrix cp_gradient(const CpTensor& tensor, Matrix CpTensor::*factor, const Regression& batch);

/// ‖V(S, O) - T‖² + penalty (‖P‖² + ‖Q‖² + ‖R‖²) at the best P for the tensor's Q and R. Sets that
/// P, and the gradient's q and r.
double cp_projected_objective(CpTensor& tensor, const Regression& problem, double penalty,
                              CpTensor& gradient);

struct CpFit {
  CpTensor tensor;
  Matrix losses;  ///< a LossCurve: the start, then each round or step
};

/// The paper's method: from small Gaussians, rounds of ten epochs of ADADELTA on each of P, Q and
/// R in turn, until the loss on a held-out tenth rises.
CpFit fit_cp_adadelta(const Regression& problem, const FitSettings& settings);

/// L-BFGS on Q and R with P in closed form, until the loss on a held-out tenth stops falling.
CpFit fit_cp_fast(const Regression& problem, const FitSettings& settings);

}  // namespace syntagma
