#include "syntagma/verbs/plausibility.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_verbs_plausibility() {
  is<std::vector<double>>(noun_log_density(arg<const Verb&>(), arg<MatrixView<const float>>(),
                                           arg<const Matrix&>(), arg<const Matrix&>(),
                                           arg<double>()));
  is<double>(plausibility(arg<double>(), arg<double>(), arg<double>()));
}

}  // namespace api
