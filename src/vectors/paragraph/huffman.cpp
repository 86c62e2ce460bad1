#include "syntagma/vectors/huffman.hpp"

#include <algorithm>
#include <numeric>

namespace syntagma {

HuffmanTree::HuffmanTree(std::span<const std::uint64_t> counts) : offsets_{0} {
  const std::size_t words = counts.size();
  if (words == 0) return;
  std::vector<std::size_t> leaves(words);
  std::iota(leaves.begin(), leaves.end(), 0);
  std::ranges::stable_sort(leaves, {}, [&](std::size_t word) { return counts[word]; });

  // Inner nodes follow the leaves and are made in order of weight, so the lightest node that has no
  // parent is always at the front of one of two queues.
  const std::size_t root = 2 * words - 2;
  std::vector<std::uint64_t> weight(counts.begin(), counts.end());
  std::vector<Step> up(root + 1);
  std::size_t next_leaf = 0, next_inner = words;
  for (std::size_t parent = words; parent <= root; ++parent) {
    std::uint64_t sum = 0;
    for (std::uint32_t branch = 0; branch < 2; ++branch) {
      const bool leaf = next_leaf < words &&
                        (next_inner == parent || weight[leaves[next_leaf]] <= weight[next_inner]);
      const std::size_t child = leaf ? leaves[next_leaf++] : next_inner++;
      up[child] = {static_cast<std::uint32_t>(root - parent), branch};
      sum += weight[child];
    }
    weight.push_back(sum);
  }

  for (std::size_t word = 0; word < words; ++word) {
    for (std::size_t at = word; at != root; at = root - up[at].node) steps_.push_back(up[at]);
    std::reverse(steps_.begin() + static_cast<std::ptrdiff_t>(offsets_.back()), steps_.end());
    offsets_.push_back(steps_.size());
  }
}

}  // namespace syntagma
