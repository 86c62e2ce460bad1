// Limited-memory BFGS, one step at a time, so that its caller can watch a held-out loss.
#pragma once

#include <deque>
#include <functional>
#include <span>
#include <vector>

namespace syntagma {

class Lbfgs {
 public:
  /// Returns the value at x and writes the gradient there.
  using Objective = std::function<double(std::span<const float> x, std::span<float> gradient)>;

  Lbfgs(Objective objective, std::vector<float> start);

  /// Moves to a lower point, which is the last one evaluated; false if it finds none.
  bool step();

  /// Evaluates the present point again, after the objective has changed a little.
  void refresh() { value_ = objective_(x_, gradient_); }

 private:
  struct Update {
    std::vector<float> s, y;  ///< the changes in x and in the gradient
    double sy;
  };
  std::vector<float> direction() const;

  Objective objective_;
  std::vector<float> x_, gradient_;
  double value_ = 0;
  std::deque<Update> updates_;
};

}  // namespace syntagma
