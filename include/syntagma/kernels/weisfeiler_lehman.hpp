// The features of the kernel wl. A feature is a node's label after some iterations, and is named by
// a 64-bit hash that is the same for every file and in every release.
#pragma once

#include <optional>

#include "syntagma/kernels/kernel.hpp"

namespace syntagma {

/// A sparse matrix in compressed rows, as SciPy's csr_matrix((values, columns, starts)) takes it.
struct SparseFeatures {
  std::vector<std::uint64_t> keys;     ///< of each column, ascending
  std::vector<std::size_t> starts{0};  ///< row i has the entries from starts[i] to starts[i + 1]
  std::vector<std::uint32_t> columns;  ///< ascending within a row
  std::vector<double> values;
};

/// The distinct features of the trees, ascending.
std::vector<std::uint64_t> wl_feature_keys(Trees trees, const KernelSettings& settings);

/// A row for each tree, such that inner products of rows are the kernel. It reads `iterations`,
/// `tags_as_leaves` and `normalize`. Given the `keys` of a training set, other features are left
/// out after normalizing, which keeps the products with that set's rows exact.
SparseFeatures wl_features(Trees trees, const KernelSettings& settings,
                           std::optional<std::vector<std::uint64_t>> keys = {});

/// A feature of `tree` as a label and its neighbours: "NOUN[ADJ DET VERB]" after one iteration, and
/// "DET[NOUN[ADJ DET VERB]]" after two. Long ones are cut. Empty if the tree lacks the feature.
std::string wl_feature_text(const Tree& tree, std::uint64_t key, const KernelSettings& settings);

}  // namespace syntagma
