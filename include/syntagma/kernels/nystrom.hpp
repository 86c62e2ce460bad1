// Explicit features for any kernel: phi(t) = K_LL^(-1/2) k_L(t), from L landmark trees.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "syntagma/kernels/kernel.hpp"

namespace syntagma {

struct Nystrom {
  std::vector<Tree> landmarks;
  Matrix projection;  ///< L x L
};

/// A large training set is thinned to every so many trees before `count` landmarks are drawn. The
/// step is odd, so that both texts of pairs are met.
inline std::size_t landmark_step(std::size_t trees, std::size_t count) {
  return trees / (16 * count) | 1;
}

/// Draws up to `count` distinct landmarks from `training`. Throws InputError if all are empty.
Nystrom fit_nystrom(const TreeKernel& kernel, Trees training, std::size_t count,
                    std::uint64_t seed);

/// The inner product of the features, each first scaled to unit length if `normalize`. `kernel` is
/// the one that `model` was fitted with.
std::unique_ptr<TreeKernel> make_nystrom_kernel(std::unique_ptr<TreeKernel> kernel, Nystrom model,
                                                bool normalize);

}  // namespace syntagma
