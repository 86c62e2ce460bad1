#include "kernels/word_table.hpp"

#include <algorithm>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/corpus/word_keys.hpp"

namespace syntagma {

WordTable::WordTable(const Space* space, Smoothing smoothing, bool zero_function_words)
    : space_(space), smoothing_(smoothing), zero_function_words_(zero_function_words), width_(1) {
  if (smoothing == Smoothing::none) {
    values_ = {1};
  } else {
    width_ = space->dimensions() + (smoothing == Smoothing::plus_one ? 1 : 0);
  }
}

std::uint32_t WordTable::add_head(const Tree& tree, Tree::Node node) {
  const std::string& key = tree.head_key(node);
  if (!zero_function_words_ || smoothing_ == Smoothing::none || tree.head(node) == Tree::kNoWord ||
      split_key(key).tag != 'x' || tree.is_number(tree.head(node))) {
    return add(key);
  }
  const std::uint32_t word = add("\n");  // which no key is
  std::ranges::fill(std::span(values_).subspan(word * width_, width_).last(space_->dimensions()),
                    0);
  return word;
}

std::uint32_t WordTable::add(std::string_view key) {
  if (smoothing_ == Smoothing::none) return 0;
  const std::uint32_t word = keys_.intern(key);
  if (word < size()) return word;

  values_.resize(values_.size() + width_, 1);
  const auto vector = std::span(values_).last(space_->dimensions());
  if (const auto known = vector_of_word(*space_, key); !known.empty()) {
    std::ranges::copy(known, vector.begin());
  } else {
    // No seed of the job's: a distributed kernel must converge to the same exact one on every seed.
    Random random(0, key);
    for (float& x : vector) x = static_cast<float>(random.uniform() - 0.5);
  }
  normalize(vector);
  return word;
}

}  // namespace syntagma
