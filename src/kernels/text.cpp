// The kernel of the texts' own vectors, which reads no structure.
#include <algorithm>

#include "kernels/families.hpp"
#include "kernels/products.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntax/own_vectors.hpp"

namespace syntagma {
namespace {

/// exp(gamma (cos - 1)), and 0 for a text without a vector.
class TextKernel final : public TreeKernel {
 public:
  TextKernel(double gamma, SharedSpace space) : gamma_(gamma), space_(std::move(space)) {}

  MatrixD gram(Trees rows, Trees columns) const override {
    const Texts left = vectors_of(rows), right = vectors_of(columns);
    MatrixD values = multiply(left.vectors, right.vectors, Transpose::right);
    for (std::size_t i = 0; i < values.rows(); ++i) {
      for (std::size_t j = 0; j < values.cols(); ++j)
        values(i, j) = left.present[i] * right.present[j] * of_cosine(values(i, j));
    }
    if (same_trees(rows, columns)) mirror_lower(values);
    return values;
  }

  std::vector<double> pairs(Trees a, Trees b) const override {
    require_pairs(a, b);
    std::vector<double> values;
    for (std::size_t i = 0; i < a.size(); ++i) values.push_back(gram({&a[i], 1}, {&b[i], 1})(0, 0));
    return values;
  }

 private:
  struct Texts {
    MatrixD vectors;
    std::vector<double> present;  ///< 1 or 0
  };

  Texts vectors_of(Trees trees) const {
    Texts texts{MatrixD(trees.size(), space_->dimensions())};
    for (const Tree& tree : trees) {
      const std::vector<float> vector = vector_of_text(tree, *space_);
      std::ranges::copy(vector, texts.vectors.row(texts.present.size()).begin());
      texts.present.push_back(dot(vector, vector) > 0 ? 1 : 0);
    }
    return texts;
  }

  double of_cosine(double cosine) const { return std::exp(gamma_ * (std::min(cosine, 1.0) - 1)); }

  double gamma_;
  SharedSpace space_;
};

}  // namespace

std::unique_ptr<TreeKernel> make_text_kernel(const KernelSettings& settings, SharedSpace words) {
  return std::make_unique<TextKernel>(settings.gamma, std::move(words));
}

}  // namespace syntagma
