// Distributed trees by shuffled circular convolution (Ferrone and Zanzotto 2014, equation 5).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "syntagma/trees/kernel.hpp"
#include "trees/word_table.hpp"

namespace syntagma {

/// DST(t) = 2^exponent(t) sum_i sigma_i w_i^T, with one term i for each distinct head word. Trees
/// share equal terms, such as that of a "the" which heads nothing but itself.
struct FactoredTrees {
  std::size_t dimensions = 0;
  std::vector<float> sigma;            ///< terms x dimensions
  std::vector<std::uint32_t> word;     ///< of each term, in the WordTable
  std::vector<std::uint32_t> members;  ///< the terms of all trees, end to end
  std::vector<std::size_t> starts{0};
  std::vector<std::int64_t> exponent;  ///< of each tree; 0 unless it is huge

  std::size_t size() const { return exponent.size(); }
  MatrixView<const float> sigmas() const {
    return {sigma.data(), word.size(), dimensions, dimensions};
  }
  std::span<const std::uint32_t> terms(std::size_t tree) const {
    return {members.data() + starts[tree], members.data() + starts[tree + 1]};
  }
};

FactoredTrees encode_trees(Trees trees, const KernelSettings& settings, WordTable& words);

}  // namespace syntagma
