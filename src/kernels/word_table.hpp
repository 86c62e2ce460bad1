// The unit vectors of the words that one computation meets.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "syntagma/core/space.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// The vector that a kernel gives a head word w: (1), w, or (1, w).
enum class Smoothing { none, plain, plus_one };

class WordTable {
 public:
  /// `space` outlives the table; it is not read under Smoothing::none, where all words are one.
  WordTable(const Space* space, Smoothing smoothing, bool zero_function_words = false);

  /// The number of one of a tree's words, which is added if it is new. This invalidates rows. With
  /// a vector of its own each occurrence is a word, and its tree must outlive the table.
  std::uint32_t add_word(const Tree& tree, std::uint32_t word);
  /// The same for the head of a node. Function words without a vector are all one word.
  std::uint32_t add_head(const Tree& tree, Tree::Node node);

  /// Makes room for the own vectors of two sets, which are many.
  void reserve(Trees a, Trees b);

  std::size_t size() const { return values_.size() / width_; }
  std::size_t width() const { return width_; }
  std::span<const float> row(std::uint32_t word) const {
    return {values_.data() + word * width_, width_};
  }
  MatrixView<const float> view() const { return {values_.data(), size(), width_, width_}; }

 private:
  std::uint32_t add(std::string_view key);
  /// The part of a new row that is the word's vector.
  std::span<float> add_row();

  const Space* space_;
  Smoothing smoothing_;
  bool zero_function_words_;
  std::size_t width_;
  StringIndex keys_;
  std::vector<std::uint32_t> key_rows_;
  std::unordered_map<const Matrix*, std::uint32_t> first_rows_;  ///< of each tree's own vectors
  std::vector<float> values_;
};

}  // namespace syntagma
