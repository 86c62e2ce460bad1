#include "syntagma/core/linalg.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Eigensystem<float>& self) {
  makes<Eigensystem<float>>(
      {.values = field<std::vector<float>>(self.values), .vectors = field<Matrix>(self.vectors)});
}

void use_core_linalg() {
  static_assert(static_cast<int>(Transpose::none) == 0);
  static_assert(static_cast<int>(Transpose::left) == 1);
  static_assert(static_cast<int>(Transpose::right) == 2);
  multiply_into(arg<MatrixView<float>>(), arg<MatrixView<const float>>(),
                arg<MatrixView<const float>>());
  multiply_into(arg<MatrixView<float>>(), arg<MatrixView<const float>>(),
                arg<MatrixView<const float>>(), arg<Transpose>(), arg<float>(), arg<float>());
  multiply_into(arg<MatrixView<double>>(), arg<MatrixView<const double>>(),
                arg<MatrixView<const double>>());
  multiply_into(arg<MatrixView<double>>(), arg<MatrixView<const double>>(),
                arg<MatrixView<const double>>(), arg<Transpose>(), arg<double>(), arg<double>());
  is<Matrix>(multiply(arg<MatrixView<const float>>(), arg<MatrixView<const float>>()));
  is<Matrix>(
      multiply(arg<MatrixView<const float>>(), arg<MatrixView<const float>>(), arg<Transpose>()));
  is<MatrixD>(multiply(arg<MatrixView<const double>>(), arg<MatrixView<const double>>()));
  is<MatrixD>(
      multiply(arg<MatrixView<const double>>(), arg<MatrixView<const double>>(), arg<Transpose>()));
  is<Eigensystem<float>>(symmetric_eigen(arg<Matrix>()));
  is<Eigensystem<double>>(symmetric_eigen(arg<MatrixD>()));
  is<double>(dot(arg<std::span<const float>>(), arg<std::span<const float>>()));
  is<double>(cosine(arg<std::span<const float>>(), arg<std::span<const float>>()));
  add_scaled(arg<std::span<float>>(), arg<float>(), arg<std::span<const float>>());
  normalize(arg<std::span<float>>());
  normalize_rows(arg<MatrixView<float>>());
  use_one_blas_thread();
}

}  // namespace api
