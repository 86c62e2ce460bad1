#include "syntagma/core/gather.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_core_gather() {
  is<Matrix>(gather_rows(arg<MatrixView<const float>>(), arg<std::span<const std::uint32_t>>()));
}

}  // namespace api
