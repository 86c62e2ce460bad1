#include "syntagma/core/matrix.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(MatrixView<float>& self, const MatrixView<float>& view) {
  makes<MatrixView<float>>({.data = field<float*>(self.data),
                            .rows = field<std::size_t>(self.rows),
                            .cols = field<std::size_t>(self.cols),
                            .stride = field<std::size_t>(self.stride)});
  makes<MatrixView<float>>({self.data, self.rows, self.cols, self.stride});
  is<float&>(view(0, 0));
  is<std::span<float>>(view.row(0));
  is<MatrixView<float>>(view.block(0, 0, 1, 1));
  makes<MatrixView<const float>>(view);
}

void use(Matrix& self, const Matrix& view) {
  static_assert(copies<Matrix>);
  makes<Matrix>({});
  makes<Matrix>({arg<std::size_t>(), arg<std::size_t>()});
  makes<Matrix>({arg<std::size_t>(), arg<std::size_t>(), arg<std::vector<float>>()});
  is<std::size_t>(view.rows());
  is<std::size_t>(view.cols());
  is<float*>(self.data());
  is<const float*>(view.data());
  is<std::span<float>>(self.values());
  is<std::span<const float>>(view.values());
  is<float&>(self(0, 0));
  is<const float&>(view(0, 0));
  is<std::span<float>>(self.row(0));
  is<std::span<const float>>(view.row(0));
  is<MatrixView<float>>(self.view());
  is<MatrixView<const float>>(view.view());
  makes<MatrixView<float>>(self);
  makes<MatrixView<const float>>(view);
  is<bool>(view == self);
  is<MatrixD>(matrix_cast<double>(view));
}

void use_core_matrix() {
  static_assert(std::is_same_v<Matrix, BasicMatrix<float>>);
  static_assert(std::is_same_v<MatrixD, BasicMatrix<double>>);
}

}  // namespace api
