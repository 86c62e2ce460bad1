#include "syntagma/vectors/finishing.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_vectors_finishing() {
  apply_exponent(arg<MatrixView<float>>(), arg<std::span<const double>>(), arg<double>());
  center_rows(arg<MatrixView<float>>(), arg<std::size_t>());
  is<Space>(join_spaces(arg<const Space&>(), arg<const Space&>(), arg<double>()));
}

}  // namespace api
