// The fragments behind a kernel's value or a learner's decision, for a person to read. They are
// those of tk, stk0 and stk+1; a distributed kernel is explained by the exact one that it
// estimates. Any other kernel gets an InputError.
#pragma once

#include "syntagma/kernels/kernel.hpp"

namespace syntagma {

struct Fragment {
  /// In Penn brackets. A node whose children are left out stands alone, as in (NP (DT the) (NN)).
  std::string text;
  double weight = 0;
  std::size_t count = 0;  ///< of occurrences; for two trees, of pairs of them
};

/// The largest fragments that two trees share, heaviest first. A weight includes the smaller
/// fragments inside, so the weights add up to the kernel. If the kernel compares head words and
/// these differ, they follow the text.
std::vector<Fragment> shared_fragments(const Tree& a, const Tree& b, const KernelSettings& settings,
                                       std::shared_ptr<const Space> words = nullptr);

/// For the decision function f(x) = sum_t weights[t] k(trees[t], x), the `count` fragments that
/// weigh most, for or against. With a `text`, a weight is the fragment's share of f(text). Without
/// one it is the fragment's coefficient in f, which only tk and dtk have.
std::vector<Fragment> heaviest_fragments(Trees trees, std::span<const double> weights,
                                         const KernelSettings& settings,
                                         std::shared_ptr<const Space> words, std::size_t count,
                                         const Tree* text = nullptr);

}  // namespace syntagma
