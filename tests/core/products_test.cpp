// The quick transposes and products against their definitions, at every kind of edge.
#include <cmath>

#include "core/shifted_inverse.hpp"
#include "core/transpose.hpp"
#include "support/support.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

TEST(Transpose, MovesEveryNumberOfAnyShapeAndNoOther) {
  for (const std::size_t rows : {0, 1, 4, 7, 16, 37}) {
    for (const std::size_t cols : {0, 1, 4, 6, 19}) {
      const Matrix m = test::random_matrix(rows, cols, 1);
      Matrix got(cols + 1, rows + 1), want = got;
      transpose_into(got, m);
      for (std::size_t i = 0; i < rows * cols; ++i) want(i % cols, i / cols) = m.values()[i];
      EXPECT_EQ(got, want) << rows << " x " << cols;
      EXPECT_EQ(transposed(matrix_cast<double>(m)), matrix_cast<double>(transposed(m)));
    }
  }
}

// The factors and the product are blocks of larger matrices, whose other numbers must stay.
void expect_product(std::size_t rows, std::size_t depth, std::size_t cols, Transpose transpose,
                    float beta) {
  const Matrix a = test::random_matrix(rows + 1, depth + 1, 1);
  const Matrix b = test::random_matrix(depth + 1, cols + 1, 2);
  const Matrix at = transposed(a), bt = transposed(b);
  Matrix c = test::random_matrix(rows + 1, cols + 1, 3);
  MatrixD want = matrix_cast<double>(c);
  multiply_into(want.view().block(0, 0, rows, cols),
                matrix_cast<double>(a).view().block(0, 0, rows, depth),
                matrix_cast<double>(b).view().block(0, 0, depth, cols), Transpose::none, -2, beta);
  if (beta == 0) c(0, 0) = std::nanf("");
  multiply_into(c.view().block(0, 0, rows, cols),
                transpose == Transpose::left ? at.view().block(0, 0, depth, rows)
                                             : a.view().block(0, 0, rows, depth),
                transpose == Transpose::right ? bt.view().block(0, 0, cols, depth)
                                              : b.view().block(0, 0, depth, cols),
                transpose, -2, beta);
  for (std::size_t i = 0; i < c.values().size(); ++i) {
    ASSERT_NEAR(c.values()[i], want.values()[i], 2e-6 * static_cast<double>(depth + 1))
        << rows << " x " << depth << " x " << cols;
  }
}

TEST(Multiply, FloatsAgreeWithDoublesInEveryShape) {
  for (const Transpose transpose : {Transpose::none, Transpose::left, Transpose::right}) {
    for (const std::size_t rows : {1, 4, 13, 24}) {
      for (const std::size_t cols : {1, 16, 17, 47, 64, 100, 130}) {
        expect_product(rows, 0, cols, transpose, 0.5F);
        expect_product(rows, 1, cols, transpose, 1);
        expect_product(rows, 131, cols, transpose, 0);
      }
    }
    expect_product(7, 2101, 20, transpose, 0.5F);
    expect_product(7, 600, 500, transpose, 0.5F);
  }
}

TEST(ShiftedInverse, UndoesItsMatrixAndKnowsItsDiagonal) {
  for (const std::size_t size : {1, 5, 64, 150}) {
    const Matrix x = test::random_matrix(size, 40, 1);
    Matrix k = multiply(x, x, Transpose::right), identity(size, size);
    const ShiftedInverse inverse = ShiftedInverse::of(k, 3).value();
    for (std::size_t i = 0; i < size; ++i) {
      k(i, i) += 3;
      identity(i, i) = 1;
    }
    const Matrix whole = inverse.times(identity), undone = multiply(k, whole);
    const std::vector<float> diagonal = inverse.diagonal();
    for (std::size_t i = 0; i < size; ++i) {
      ASSERT_NEAR(diagonal[i], whole(i, i), 1e-6);
      for (std::size_t j = 0; j < size; ++j) ASSERT_NEAR(undone(i, j), identity(i, j), 1e-4);
    }
  }
  EXPECT_FALSE(ShiftedInverse::of(Matrix(2, 2, {1, 1, 1, 1}), 1e-12));
}

}  // namespace
}  // namespace syntagma
