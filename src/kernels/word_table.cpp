#include "kernels/word_table.hpp"

#include <algorithm>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/corpus/word_keys.hpp"
#include "syntax/own_vectors.hpp"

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
  const std::uint32_t head = tree.head(node);
  if (smoothing_ == Smoothing::none || head == Tree::kNoWord) return add(tree.head_key(node));
  if (!zero_function_words_ || split_key(tree.head_key(node)).tag != 'x' || tree.is_number(head))
    return add_word(tree, head);
  const std::uint32_t word = add("\n");  // which no key is
  std::ranges::fill(std::span(values_).subspan(word * width_, width_).last(space_->dimensions()),
                    0);
  return word;
}

std::uint32_t WordTable::add_word(const Tree& tree, std::uint32_t word) {
  if (smoothing_ == Smoothing::none) return 0;
  const Matrix* const own = own_vectors(tree, *space_);
  if (own == nullptr) return add(tree.words()[word].key);
  const auto [first, is_new] = first_rows_.try_emplace(own, size());
  for (std::size_t i = 0; is_new && i < own->rows(); ++i)
    std::ranges::copy(own->row(i), add_row().begin());
  return first->second + word;
}

void WordTable::reserve(Trees a, Trees b) {
  std::size_t rows = size() + 1;
  for (const Trees trees : {a, b}) {
    for (const Tree& tree : trees) rows += tree.word_vectors() != nullptr ? tree.words().size() : 0;
  }
  values_.reserve(rows * width_);
}

std::span<float> WordTable::add_row() {
  values_.resize(values_.size() + width_, 1);
  return std::span(values_).last(space_->dimensions());
}

std::uint32_t WordTable::add(std::string_view key) {
  if (smoothing_ == Smoothing::none) return 0;
  const std::uint32_t number = keys_.intern(key);
  if (number < key_rows_.size()) return key_rows_[number];

  key_rows_.push_back(static_cast<std::uint32_t>(size()));
  const auto vector = add_row();
  if (const auto known = vector_of_word(*space_, key); !known.empty()) {
    std::ranges::copy(known, vector.begin());
  } else {
    // No seed of the job's: a distributed kernel must converge to the same exact one on every seed.
    Random random(0, key);
    for (float& x : vector) x = static_cast<float>(random.uniform() - 0.5);
  }
  normalize(vector);
  return key_rows_.back();
}

}  // namespace syntagma
