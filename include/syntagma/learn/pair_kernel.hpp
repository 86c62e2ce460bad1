// Kernels between examples, made of a kernel κ between trees. For pairs (a₁,b₁) and (a₂,b₂),
//
//   K = weight × structure + (⟨s₁,s₂⟩ + 1)^degree,
//
// where s lists similarities between the two texts of one pair (text_similarity.hpp).
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// Which text of an example.
enum class Side { a, b };

enum class Structure {
  none,
  single,   ///< κ(a₁,a₂), for examples of one text
  aligned,  ///< κ(a₁,a₂) + κ(b₁,b₂)
  crossed,  ///< κ(a₁,a₂) κ(b₁,b₂) + κ(a₁,b₂) κ(b₁,a₂)
};

/// The similarity that is κ(a,b).
inline constexpr std::string_view kKernelSimilarity = "kernel";

struct PairKernel {
  Structure structure = Structure::none;
  std::vector<std::string> similarities;  ///< without any, K has no second term
  double weight = 1;
  unsigned degree = 2;  ///< 1 or 2
};

std::vector<std::string> pair_kernel_names();

/// Throws InputError for an unknown name.
PairKernel find_pair_kernel(std::string_view name);

/// The sides, of the row's example and of the column's, between which a structure needs κ.
std::vector<std::pair<Side, Side>> needed_sides(Structure structure);

/// K between two lists of examples. `kappa(i)` gives κ for number i of needed_sides(), and
/// `rows` and `columns` have the similarities s, a row for each example.
Matrix pair_gram(const PairKernel& kernel, const std::function<Matrix(std::size_t)>& kappa,
                 const MatrixD& rows, const MatrixD& columns);

/// Rows whose inner products are K. `phi(i)` gives the explicit features of κ for the side of
/// number i of needed_sides(). A crossed structure has none, and throws std::logic_error.
Matrix pair_features(const PairKernel& kernel, const std::function<Matrix(std::size_t)>& phi,
                     const MatrixD& similarities);

}  // namespace syntagma
