// Release 0.1's objects for the job keys of kernels.
#pragma once

#include "syntagma/stages/kernels/kernel.hpp"

namespace syntagma {

inline const Key<double>& kKernelLambda = kernel_keys().key<double>("kernel.lambda");
inline const Key<double>& kKernelMu = kernel_keys().key<double>("kernel.mu");
inline const Key<double>& kKernelTerminalFactor =
    kernel_keys().key<double>("kernel.terminal_factor");
inline const Key<double>& kKernelThreshold = kernel_keys().key<double>("kernel.threshold");
inline const Key<std::string>& kKernelLeaves = kernel_keys().key<std::string>("kernel.leaves");
inline const Key<bool>& kKernelAsKelp = kernel_keys().key<bool>("kernel.as_kelp");
inline const Key<std::size_t>& kKernelDimensions =
    kernel_keys().key<std::size_t>("kernel.dimensions");
inline const Key<std::size_t>& kKernelSeed = kernel_keys().key<std::size_t>("kernel.seed");

}  // namespace syntagma
