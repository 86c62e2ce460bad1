// The Huffman tree of a vocabulary, as hierarchical softmax walks it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace syntagma {

class HuffmanTree {
 public:
  /// One decision on the way to a word.
  struct Step {
    std::uint32_t node : 31;  ///< an inner node: 0 is the root, and rarer nodes have higher numbers
    std::uint32_t branch : 1;
  };

  HuffmanTree() = default;
  /// counts[w] is the frequency of word w, in any order. There are counts.size() - 1 inner nodes.
  explicit HuffmanTree(std::span<const std::uint64_t> counts);

  /// From the root down to `word`.
  std::span<const Step> path(std::uint32_t word) const {
    return {steps_.data() + offsets_[word], steps_.data() + offsets_[word + 1]};
  }

 private:
  std::vector<Step> steps_;
  std::vector<std::size_t> offsets_;
};

}  // namespace syntagma
