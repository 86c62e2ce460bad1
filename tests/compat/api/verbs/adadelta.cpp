#include "syntagma/verbs/adadelta.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Adadelta& self) {
  static_assert(copies<Adadelta>);
  makes<Adadelta>({arg<std::size_t>(), arg<const FitSettings&>()});
  self.step(arg<std::span<float>>(), arg<std::span<const float>>());
  self.step(arg<std::span<float>>(), arg<std::span<const float>>(), arg<std::size_t>());
}

void use(LossCurve& self, const LossCurve& view) {
  static_assert(copies<LossCurve>);
  makes<LossCurve>({});
  is<bool>(self.record(arg<double>(), arg<double>()));
  is<Matrix>(view.matrix());
}

void use_verbs_adadelta() {
  is<std::vector<std::vector<std::uint32_t>>>(
      shuffled_batches(arg<std::size_t>(), arg<std::size_t>(), arg<Random&>()));
}

}  // namespace api
