#include "syntagma/core/linalg.hpp"

#include <cmath>
#include <string>

#include "core/blas.hpp"
#include "core/lapack.hpp"
#include "core/small_product.hpp"
#include "syntagma/core/eigen.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

void require_shapes(bool agree) {
  if (!agree) throw std::logic_error("the shapes of two arrays do not agree");
}

template <class T>
void product(MatrixView<T> c, MatrixView<const T> a, MatrixView<const T> b, Transpose transpose,
             T alpha, T beta) {
  const bool left = transpose == Transpose::left;
  const bool right = transpose == Transpose::right;
  require_shapes(c.rows == (left ? a.cols : a.rows) && c.cols == (right ? b.rows : b.cols) &&
                 (left ? a.rows : a.cols) == (right ? b.cols : b.rows));
  if constexpr (std::is_same_v<T, float>) {
    if (multiply_if_small(c, a, b, transpose, alpha, beta)) return;
  }
  prepare_blas();
  auto result = as_eigen(c);
  if (beta == 0) {
    result.setZero();
  } else if (beta != 1) {
    result *= beta;
  }
  if (left) {
    result.noalias() += alpha * as_eigen(a).transpose() * as_eigen(b);
  } else if (right) {
    result.noalias() += alpha * as_eigen(a) * as_eigen(b).transpose();
  } else {
    result.noalias() += alpha * as_eigen(a) * as_eigen(b);
  }
}

template <class T>
BasicMatrix<T> new_product(MatrixView<const T> a, MatrixView<const T> b, Transpose transpose) {
  BasicMatrix<T> c(transpose == Transpose::left ? a.cols : a.rows,
                   transpose == Transpose::right ? b.rows : b.cols);
  product<T>(c, a, b, transpose, 1, 1);
  return c;
}

// LAPACK leaves the eigenvectors in its columns, which are our rows.
template <class T, class Solver>
Eigensystem<T> eigensystem(BasicMatrix<T> a, Solver syevd) {
  require_shapes(a.rows() == a.cols());
  std::vector<T> values(a.rows());
  const auto n = static_cast<lapack_int>(a.rows());
  const lapack_int info =
      n == 0 ? 0 : syevd(LAPACK_COL_MAJOR, 'V', 'L', n, a.data(), n, values.data());
  if (info != 0) {
    throw std::runtime_error("the eigendecomposition failed with LAPACK code " +
                             std::to_string(info));
  }
  return {std::move(values), std::move(a)};
}

SYNTAGMA_VECTORIZED double sum_products(const float* a, const float* b, std::size_t n) {
  double sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < n; ++i) sum += static_cast<double>(a[i]) * b[i];
  return sum;
}

SYNTAGMA_VECTORIZED void add_multiple(float* y, float scale, const float* x, std::size_t n) {
#pragma omp simd
  for (std::size_t i = 0; i < n; ++i) y[i] += scale * x[i];
}

}  // namespace

void multiply_into(MatrixView<float> c, MatrixView<const float> a, MatrixView<const float> b,
                   Transpose transpose, float alpha, float beta) {
  product(c, a, b, transpose, alpha, beta);
}

void multiply_into(MatrixView<double> c, MatrixView<const double> a, MatrixView<const double> b,
                   Transpose transpose, double alpha, double beta) {
  product(c, a, b, transpose, alpha, beta);
}

Matrix multiply(MatrixView<const float> a, MatrixView<const float> b, Transpose transpose) {
  return new_product(a, b, transpose);
}

MatrixD multiply(MatrixView<const double> a, MatrixView<const double> b, Transpose transpose) {
  return new_product(a, b, transpose);
}

Eigensystem<float> symmetric_eigen(Matrix a) { return eigensystem(std::move(a), LAPACKE_ssyevd); }

Eigensystem<double> symmetric_eigen(MatrixD a) { return eigensystem(std::move(a), LAPACKE_dsyevd); }

double dot(std::span<const float> a, std::span<const float> b) {
  require_shapes(a.size() == b.size());
  return sum_products(a.data(), b.data(), a.size());
}

double cosine(std::span<const float> a, std::span<const float> b) {
  const double lengths = std::sqrt(dot(a, a) * dot(b, b));
  return lengths == 0 ? 0 : dot(a, b) / lengths;
}

void add_scaled(std::span<float> y, float scale, std::span<const float> x) {
  require_shapes(y.size() == x.size());
  add_multiple(y.data(), scale, x.data(), y.size());
}

void normalize(std::span<float> v) {
  const double length = std::sqrt(dot(v, v));
  if (length == 0) return;
  const double scale = 1 / length;
  for (float& x : v) x = static_cast<float>(x * scale);
}

void normalize_rows(MatrixView<float> m) {
  for (std::size_t r = 0; r < m.rows; ++r) normalize(m.row(r));
}

}  // namespace syntagma
