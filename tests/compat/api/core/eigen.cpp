#include "syntagma/core/eigen.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_core_eigen() {
  is<float&>(as_eigen(arg<MatrixView<float>>())(0, 0));
  makes<double>(as_eigen(arg<MatrixView<const double>>()).sum());
}

}  // namespace api
