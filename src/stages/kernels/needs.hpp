// The memory of trees and of a kernel at work, for stages' estimates.
#pragma once

#include <algorithm>
#include <cmath>

#include "stages/vectors/space_sizes.hpp"
#include "syntagma/stages/kernels/kernel.hpp"

namespace syntagma {

/// About how large a set of trees will be.
struct TreeCounts {
  double trees = 0, words = 0;
  double width = 0;  ///< of the words' own vectors

  static TreeCounts of(const TreeSlice& slice) {
    const Estimate source = slice.source->estimate();
    const auto step = static_cast<double>(slice.step);
    return {source.size / step, source.disk / (kStoredTreeBytesPerWord + 4 * source.width) / step,
            source.width};
  }
  /// One of the even blocks of at most so many trees.
  TreeCounts block(double most) const {
    return {trees / blocks(most), words / blocks(most), width};
  }
  double blocks(double most) const { return std::max(1.0, std::ceil(trees / most)); }
  TreeCounts operator+(const TreeCounts& other) const {
    return {trees + other.trees, words + other.words, std::max(width, other.width)};
  }
  /// In memory.
  double bytes() const { return (350 + 4 * width) * words; }
};

struct KernelNeeds {
  double held = 0;                    ///< bytes of its word vectors and landmarks
  double per_tree = 0, per_word = 0;  ///< bytes, while it works on trees
  double features = 0;                ///< for each tree; 0 if it has none
  double block = 2048;                ///< see TreeKernel::block_size()
  std::string knob;                   ///< the job key that lowers these

  /// Of a stage of plan_kernel().
  static KernelNeeds of(const Stage& kernel);
  /// While it works on these trees, which are counted too.
  double bytes(const TreeCounts& at_once) const {
    return held + at_once.bytes() + per_tree * at_once.trees +
           (per_word + 4 * at_once.width) * at_once.words;
  }
};

/// Throws InputError if a stage of plan_kernel() is an exact kernel, without features.
void require_features(const Stage& kernel);

}  // namespace syntagma
