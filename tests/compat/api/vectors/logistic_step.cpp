#include "syntagma/vectors/logistic_step.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_vectors_logistic_step() {
  is<std::size_t>(kStepLanes);
  is<std::size_t>(kMaxStepInputs);
  is<std::size_t>(kMaxStepOutputs);
  logistic_step(arg<std::span<float* const>>(), arg<std::span<float* const>>(),
                arg<std::span<const float>>(), arg<std::size_t>(), arg<float>());
}

}  // namespace api
