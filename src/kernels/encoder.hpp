// Distributed trees by shuffled circular convolution (Ferrone and Zanzotto 2014, equation 5).
#pragma once

#include <span>

#include "kernels/factored.hpp"
#include "syntagma/kernels/kernel.hpp"

namespace syntagma {

/// Adds the trees' head words to `words`. What the trees have in common is computed once, and is
/// kept for the shortest time if they stand close together.
FactoredTrees encode_trees(std::span<const Tree* const> trees, const KernelSettings& settings,
                           WordTable& words);

std::vector<const Tree*> addresses(Trees trees);

}  // namespace syntagma
