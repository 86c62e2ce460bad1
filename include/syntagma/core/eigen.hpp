// Views of our matrices as Eigen's. Include it from .cpp files only: it is slow to compile.
#pragma once

#include <Eigen/Core>
#include <type_traits>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

template <class T>
auto as_eigen(MatrixView<T> m) {
  using Plain =
      Eigen::Matrix<std::remove_const_t<T>, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  using Mapped = std::conditional_t<std::is_const_v<T>, const Plain, Plain>;
  return Eigen::Map<Mapped, Eigen::Unaligned, Eigen::OuterStride<>>(
      m.data, static_cast<Eigen::Index>(m.rows), static_cast<Eigen::Index>(m.cols),
      Eigen::OuterStride<>(static_cast<Eigen::Index>(m.stride)));
}

}  // namespace syntagma
