// The quick transposes and products against their definitions, at every kind of edge.
#include <cmath>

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

}  // namespace
}  // namespace syntagma
