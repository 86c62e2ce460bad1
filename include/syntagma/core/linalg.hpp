// Dense algebra, mostly by BLAS and LAPACK. Shapes that do not agree throw std::logic_error.
#pragma once

#include <span>
#include <vector>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// Which factor of a product is transposed.
enum class Transpose { none, left, right };

/// C = alpha op(A) op(B) + beta C. C may not overlap A or B.
void multiply_into(MatrixView<float> c, MatrixView<const float> a, MatrixView<const float> b,
                   Transpose transpose = Transpose::none, float alpha = 1, float beta = 0);
void multiply_into(MatrixView<double> c, MatrixView<const double> a, MatrixView<const double> b,
                   Transpose transpose = Transpose::none, double alpha = 1, double beta = 0);

/// op(A) op(B).
Matrix multiply(MatrixView<const float> a, MatrixView<const float> b,
                Transpose transpose = Transpose::none);
MatrixD multiply(MatrixView<const double> a, MatrixView<const double> b,
                 Transpose transpose = Transpose::none);

/// Eigenvalues in ascending order; row i of `vectors` is the unit eigenvector of values[i].
template <class T>
struct Eigensystem {
  std::vector<T> values;
  BasicMatrix<T> vectors;
};

/// Of a symmetric matrix, by divide and conquer. Throws std::runtime_error if it does not converge.
Eigensystem<float> symmetric_eigen(Matrix a);
Eigensystem<double> symmetric_eigen(MatrixD a);

/// The inner product, summed in double precision.
double dot(std::span<const float> a, std::span<const float> b);

/// 0 if either vector is zero.
double cosine(std::span<const float> a, std::span<const float> b);

/// y += scale x.
void add_scaled(std::span<float> y, float scale, std::span<const float> x);

/// Scales to unit length; a zero vector stays zero.
void normalize(std::span<float> v);
void normalize_rows(MatrixView<float> m);

/// Holds BLAS to one thread: ranks are the parallelism, and threads would change the order of sums.
/// Some builds keep the count by thread, so call it on each thread that multiplies.
void use_one_blas_thread();

}  // namespace syntagma
