// Examples in memory, and the kernel between them. Their labels and groups are in Targets.
#pragma once

#include "syntagma/kernels/kernel.hpp"
#include "syntagma/learn/pair_kernel.hpp"

namespace syntagma {

/// The words from `begin` up to `end` of Tree::words().
struct WordSpan {
  std::size_t begin, end;
};

struct ExampleSet {
  Trees a, b;                                ///< `b` is empty unless the examples are pairs
  MatrixD features;                          ///< a row for each example, even without columns
  std::vector<std::vector<WordSpan>> spans;  ///< marked in each example; empty if no term reads any
};

/// `kappa` may be null if no term compares trees.
Matrix example_gram(const ExampleKernel& terms, const TreeKernel* kappa, const ExampleSet& rows,
                    const ExampleSet& columns);
Matrix example_features(const ExampleKernel& terms, const TreeKernel* kappa,
                        const ExampleSet& rows);

}  // namespace syntagma
