// A kernel between trees, with its word vectors and landmarks.
#pragma once

#include <optional>

#include "syntagma/kernels/nystrom.hpp"

namespace syntagma {

/// Everything that defines a kernel.
struct KernelModel {
  KernelSettings settings;
  std::shared_ptr<const Space> words;  ///< null unless the kernel reads vectors
  std::optional<Nystrom> nystrom;

  std::unique_ptr<TreeKernel> make() const {
    auto kernel = make_kernel(settings, words);
    if (nystrom) return make_nystrom_kernel(std::move(kernel), *nystrom, settings.normalize);
    return kernel;
  }
};

}  // namespace syntagma
