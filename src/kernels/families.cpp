#include "kernels/families.hpp"

#include <fmt/ranges.h>

#include "kernels/products.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {

MatrixD FeatureKernel::gram(Trees rows, Trees columns) const {
  const Matrix left = features(rows);
  if (!same_trees(rows, columns)) {
    return matrix_cast<double>(multiply(left, features(columns), Transpose::right));
  }
  Matrix lower(left.rows(), left.rows());
  add_self_product(lower, left);
  MatrixD values = matrix_cast<double>(lower);
  mirror_lower(values);
  return values;
}

std::vector<double> FeatureKernel::pairs(Trees a, Trees b) const {
  require_pairs(a, b);
  const Matrix left = features(a), right = features(b);
  std::vector<double> values;
  for (std::size_t i = 0; i < a.size(); ++i) values.push_back(dot(left.row(i), right.row(i)));
  return values;
}

std::string describe_tree(const Tree& tree) {
  constexpr std::size_t kWordsShown = 6;
  std::vector<std::string_view> forms;
  for (const TreeWord& word : tree.words().first(std::min(kWordsShown, tree.words().size())))
    forms.push_back(word.form);
  return fmt::format("the tree of {} nodes that begins \"{}\"", tree.size(), fmt::join(forms, " "));
}

void refuse_huge_value() {
  throw InputError("a tree has so many fragments that its kernel is too large to represent",
                   "lower lambda or, unless you are listing fragments, normalize the kernel");
}

}  // namespace syntagma
