// The kernel K between examples is a weighted sum of terms. A term is made of a kernel κ between
// trees, or of the examples' numeric features. A pair kernel is a name for such a sum.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// Which text of an example.
enum class Side { a, b };

/// κ between a text of the row's example and a text of the column's.
struct TreeComparison {
  Side row, column;
  std::optional<std::size_t> span;  ///< only between the subtrees over this marked span of each
};

/// The matrices of a sum's terms, a row for each example.
struct TermInputs {
  /// κ, or its explicit features, for number i of comparisons_of() the sum.
  std::function<Matrix(std::size_t i)> trees;
  const MatrixD &rows, &columns;  ///< the numeric features
};

struct ExampleTerm;

/// A way to compute a term. The `inputs` number the term's own comparisons from 0.
struct TermForm {
  void (*add_gram)(const ExampleTerm& term, const TermInputs& inputs, Matrix& sum);
  Matrix (*features)(const ExampleTerm& term, const TermInputs& inputs);  ///< at weight 1
};

extern const TermForm kTreeProduct;  ///< the product of κ over the comparisons
extern const TermForm kPolynomial;   ///< (⟨x,y⟩ + 1)^degree, in the features x and y

struct ExampleTerm {
  const TermForm* form;
  double weight = 1;
  std::vector<TreeComparison> comparisons;
  std::size_t first_feature = 0, feature_count = 0;
  unsigned degree = 2;  ///< 1 or 2
};

using ExampleKernel = std::vector<ExampleTerm>;

/// Those of all terms, in order.
std::vector<TreeComparison> comparisons_of(const ExampleKernel& terms);

/// K between the rows' examples and the columns'.
Matrix sum_gram(const ExampleKernel& terms, const TermInputs& inputs);

/// Rows whose inner products are K. A product of several comparisons throws std::logic_error.
Matrix sum_features(const ExampleKernel& terms, const TermInputs& inputs);

/// Of the pairs (a₁,b₁) and (a₂,b₂).
enum class Structure {
  none,
  single,   ///< κ(a₁,a₂), for examples of one text
  aligned,  ///< κ(a₁,a₂) + κ(b₁,b₂)
  crossed,  ///< κ(a₁,a₂) κ(b₁,b₂) + κ(a₁,b₂) κ(b₁,a₂)
};

/// The similarity that is κ(a,b).
inline constexpr std::string_view kKernelSimilarity = "kernel";

/// K = weight × structure + (⟨s₁,s₂⟩ + 1)^degree, where the features s are similarities between the
/// two texts of one pair (text_similarity.hpp).
struct PairKernel {
  Structure structure = Structure::none;
  std::vector<std::string> similarities;  ///< without any, K has no second term
  double weight = 1;
  unsigned degree = 2;  ///< 1 or 2

  ExampleKernel terms() const;
};

std::vector<std::string> pair_kernel_names();

/// Throws InputError for an unknown name.
PairKernel find_pair_kernel(std::string_view name);

}  // namespace syntagma
