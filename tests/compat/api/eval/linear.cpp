#include "syntagma/eval/linear.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(LinearModel& self, const LinearModel& view) {
  static_assert(copies<LinearModel>);
  makes<LinearModel>({});
  makes<LinearModel>(
      {.weights = field<Matrix>(self.weights), .regression = field<bool>(self.regression)});
  makes<LinearModel>({like(self.weights), like(self.regression)});
  is<Prediction>(view.predict(arg<std::span<const float>>()));
}

void use_eval_linear() {
  is<LinearModel>(train_linear(arg<const Matrix&>(), arg<const Targets&>(), arg<const Subset&>(),
                               arg<const LearnerOptions&>(), arg<std::uint64_t>()));
}

}  // namespace api
