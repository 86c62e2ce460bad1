#include "syntagma/vectors/sparse.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(SparseRows<float>& self, const SparseRows<float>& view) {
  makes<SparseRows<float>>({.starts = field<std::vector<std::uint64_t>>(self.starts),
                            .columns = field<std::vector<std::uint32_t>>(self.columns),
                            .values = field<std::vector<float>>(self.values)});
  is<std::size_t>(view.rows());
  self.end_row();
}

void use_vectors_sparse() {
  static_assert(std::is_same_v<SparseCounts, SparseRows<std::uint32_t>>);
  static_assert(std::is_same_v<SparseWeights, SparseRows<float>>);
  is<std::size_t>(kPanelWidth);
  is<Matrix>(project_rows(arg<const SparseWeights&>(), arg<MatrixView<const float>>()));
  is<Matrix>(
      multiply_by_gram(arg<std::span<const SparseWeights>>(), arg<MatrixView<const float>>()));
}

}  // namespace api
