// Linear support vector machines on dense features, for sets too large for a Gram matrix: time and
// memory grow with examples × features.
#pragma once

#include <cstdint>
#include <span>

#include "syntagma/core/matrix.hpp"
#include "syntagma/learn/learner.hpp"

namespace syntagma {

struct LinearModel {
  /// A row of weights, then a bias, for each machine: one for regression or for two classes, else
  /// one for each class against the rest.
  Matrix weights;
  bool regression = false;

  Prediction predict(std::span<const float> features) const;
  static void for_each_array(auto& model, auto visit) { visit("weights", model.weights); }
};

/// Minimises |w|²/2 + c Σ loss, with the hinge or the ε-insensitive loss, on the rows `subset` of
/// `features`. The bias is a feature of value 1. Warns if it stops short of the optimum.
LinearModel train_linear(const Matrix& features, const Targets& targets, const Subset& subset,
                         const LearnerOptions& options, std::uint64_t seed);

}  // namespace syntagma
