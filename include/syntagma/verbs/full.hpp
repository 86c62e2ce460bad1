// The full tensor: V(s, o)_l = Σ_jk V_ljk s_j o_k. In memory it is N² × S, with V_ljk in row
// jN + k and column l, so that each j is one contiguous N × S slice.
#pragma once

#include "syntagma/verbs/ridge.hpp"
#include "syntagma/verbs/verb.hpp"

namespace syntagma {

/// Row i of the result, B × S, is V(subjects_i, objects_i).
Matrix apply_tensor(const Matrix& tensor, const Matrix& subjects, const Matrix& objects);

/// K = (S₁S₂ᵀ) ⊙ (O₁O₂ᵀ): the inner products of the outer products s oᵀ.
Matrix product_kernel(const Matrix& subjects1, const Matrix& objects1, const Matrix& subjects2,
                      const Matrix& objects2);

/// The exact ridge optimum in dual form: V = Σ_i A_i ⊗ s_i ⊗ o_i.
RidgeFit fit_full_dual(const Regression& problem, double penalty);

/// Slice j of the gradient of a batch's mean squared residual; `residuals` is V(s, o) - t.
Matrix tensor_gradient_slice(const Regression& batch, const Matrix& residuals, std::size_t j);

struct TensorFit {
  Matrix tensor;
  Matrix losses;  ///< a LossCurve: the start, then each epoch (its batches' mean, and held out)
};

/// Mini-batch ADADELTA from zero, until the loss on a held-out tenth rises.
TensorFit fit_full_adadelta(const Regression& problem, const FitSettings& settings);

}  // namespace syntagma
