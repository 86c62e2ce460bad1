// The families of kernels that kernel.cpp names, and what they share.
#pragma once

#include <memory>

#include "kernels/matching.hpp"
#include "kernels/wide.hpp"
#include "syntagma/kernels/kernel.hpp"

namespace syntagma {

using SharedSpace = std::shared_ptr<const Space>;

std::unique_ptr<TreeKernel> make_exact_kernel(FragmentKind kind, Smoothing smoothing,
                                              const KernelSettings& settings, SharedSpace words);

std::unique_ptr<TreeKernel> make_distributed_kernel(Smoothing smoothing,
                                                    const KernelSettings& settings,
                                                    SharedSpace words);

std::unique_ptr<TreeKernel> make_compact_kernel(Smoothing smoothing, const KernelSettings& settings,
                                                SharedSpace words);

std::unique_ptr<TreeKernel> make_wl_kernel(const KernelSettings& settings, SharedSpace words);

enum class Composition { add, multiply };

std::unique_ptr<TreeKernel> make_composed_kernel(Composition composition,
                                                 const KernelSettings& settings, SharedSpace words);

std::unique_ptr<TreeKernel> make_text_kernel(const KernelSettings& settings, SharedSpace words);

struct KernelTerm {
  double weight;
  std::unique_ptr<TreeKernel> kernel;
};

std::unique_ptr<TreeKernel> make_sum_kernel(std::vector<KernelTerm> terms);

/// A kernel that is the inner product of its features.
class FeatureKernel : public TreeKernel {
 public:
  MatrixD gram(Trees rows, Trees columns) const final;
  std::vector<double> pairs(Trees a, Trees b) const final;
};

inline bool same_trees(Trees a, Trees b) { return a.data() == b.data() && a.size() == b.size(); }

inline void require_pairs(Trees a, Trees b) {
  if (a.size() != b.size()) throw std::logic_error("lists of unequal length");
}

/// Throws the InputError that asks for normalization.
[[noreturn]] void refuse_huge_value();

/// `value`, if it is finite.
inline double require_finite(double value) {
  if (!std::isfinite(value)) refuse_huge_value();
  return value;
}

/// For a message: the tree's size and its first words.
std::string describe_tree(const Tree& tree);

}  // namespace syntagma
