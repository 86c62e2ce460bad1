// What the kernel wl counts, for those who hold it by feature.
#pragma once

#include "kernels/feature_index.hpp"
#include "syntagma/kernels/kernel.hpp"

namespace syntagma {

/// Each node's label, iteration after iteration from the zeroth.
FeatureKeys wl_labels(const Tree& tree, const KernelSettings& settings);

/// The trees in as many blocks as they need.
std::vector<FeatureIndex> wl_indexes(Trees trees, const KernelSettings& settings);

}  // namespace syntagma
