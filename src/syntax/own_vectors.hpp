// Which vectors a tree's words have: their own, or those of their keys.
#pragma once

#include <fmt/core.h>

#include "syntagma/core/error.hpp"
#include "syntagma/core/space.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// Null if the words are to be found in `space`. Throws InputError if the two do not fit.
inline const Matrix* own_vectors(const Tree& tree, const Space& space) {
  const Matrix* const own = tree.word_vectors();
  if (tree.words().empty()) return nullptr;
  if (own == nullptr && space.encoder) {
    throw InputError("a tree has no vectors of its own, and an encoder's are needed",
                     "encode its words first");
  }
  if (own != nullptr && own->cols() != space.dimensions()) {
    throw InputError(fmt::format("a tree's vectors have {} numbers, and {} are needed", own->cols(),
                                 space.dimensions()),
                     "use one encoder for all trees");
  }
  return own;
}

/// Adds `vector`, scaled to `length`; nothing if it is empty or zero.
void add_at_length(std::span<float> sum, double length, std::span<const float> vector);

/// The text's own vector, or else the sum of its words' unit vectors; at unit length.
std::vector<float> vector_of_text(const Tree& tree, const Space& space);

}  // namespace syntagma
