// ADADELTA (Zeiler 2012), the optimiser of Fried, Polajnar and Clark.
#pragma once

#include <span>
#include <vector>

#include "syntagma/core/random.hpp"
#include "syntagma/verbs/verb.hpp"

namespace syntagma {

/// The running means of one array's squared gradients and squared steps.
class Adadelta {
 public:
  Adadelta(std::size_t size, const FitSettings& settings)
      : gradients_(size), steps_(size), rho_(settings.rho), epsilon_(settings.epsilon) {}

  /// Moves the array's elements from `offset` on, as many as `gradient` has.
  void step(std::span<float> array, std::span<const float> gradient, std::size_t offset = 0);

 private:
  std::vector<float> gradients_, steps_;
  float rho_, epsilon_;
};

/// One epoch: the rows 0 .. count - 1, shuffled and cut into batches.
std::vector<std::vector<std::uint32_t>> shuffled_batches(std::size_t count, std::size_t batch,
                                                         Random& random);

/// The losses of a fit as it goes.
class LossCurve {
 public:
  /// Whether `check` is the lowest yet.
  bool record(double fit, double check);

  /// One row for each record: the loss on the fitted triples, and on the held-out tenth.
  Matrix matrix() const { return {losses_.size() / 2, 2, losses_}; }

 private:
  std::vector<float> losses_;
  double lowest_ = 0;
};

}  // namespace syntagma
