// What an index holds of a tree. For wl, products of these features are the kernel. For tk they are
// a lower bound, which picks the candidates that the kernel then ranks.
#pragma once

#include "kernels/feature_index.hpp"
#include "syntagma/kernels/kernel.hpp"

namespace syntagma {

/// Whether the features give the kernel itself. Throws InputError if the kernel has no index.
bool index_is_exact(const KernelSettings& kernel);

void add_indexed_features(const Tree& tree, const KernelSettings& kernel, FeatureIndexer& indexer);

/// A tree's labels and shape, which are all that tk reads, as bytes; and back.
std::string tree_skeleton(const Tree& tree);
Tree tree_of_skeleton(std::string_view bytes);

}  // namespace syntagma
