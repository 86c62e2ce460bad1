#include "trees/kernels.hpp"

#include <algorithm>

#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {

MatrixD FeatureKernel::gram(Trees rows, Trees columns) const {
  const Matrix left = features(rows);
  if (!same_trees(rows, columns)) {
    return matrix_cast<double>(multiply(left, features(columns), Transpose::right));
  }
  MatrixD values = matrix_cast<double>(multiply(left, left, Transpose::right));
  mirror_lower(values);
  return values;
}

std::vector<double> FeatureKernel::pairs(Trees a, Trees b) const {
  if (a.size() != b.size()) throw std::logic_error("lists of unequal length");
  const Matrix left = features(a), right = features(b);
  std::vector<double> values;
  for (std::size_t i = 0; i < a.size(); ++i) values.push_back(dot(left.row(i), right.row(i)));
  return values;
}

void mirror_lower(MatrixD& square) {
  constexpr std::size_t kSide = 16;  // small squares keep both sides in the cache
  const std::size_t size = square.rows();
  for (std::size_t top = 0; top < size; top += kSide) {
    for (std::size_t left = top; left < size; left += kSide) {
      for (std::size_t i = top; i < std::min(top + kSide, size); ++i) {
        for (std::size_t j = std::max(left, i + 1); j < std::min(left + kSide, size); ++j) {
          square(i, j) = square(j, i);
        }
      }
    }
  }
}

void refuse_huge_value() {
  throw InputError("a tree has so many fragments that its kernel is too large to represent",
                   "normalize the kernel, or lower lambda");
}

}  // namespace syntagma
