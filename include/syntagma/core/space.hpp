// A vector space: one row of a matrix for each word, or for each triple.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "syntagma/core/matrix.hpp"
#include "syntagma/core/string_index.hpp"

namespace syntagma {

/// An encoder, as a stored model names it.
struct EncoderName {
  std::string model;        ///< a hub's name or a folder; empty for a user's own program or arrays
  int layer = -1;           ///< 0 is the embeddings, and -1 the last
  std::string fingerprint;  ///< of its weights and tokenizer
};

struct Space {
  StringIndex labels;  ///< labels[i] names row i, as in "write::v"
  Matrix vectors;
  /// Set if there are no rows, because each tree brings this encoder's vectors (Tree::set_vectors).
  std::optional<EncoderName> encoder;

  std::size_t dimensions() const { return vectors.cols(); }

  /// The vector of `label`; empty if it has none.
  std::span<const float> find(std::string_view label) const {
    const auto row = labels.find(label);
    return row ? vectors.row(*row) : std::span<const float>{};
  }
};

}  // namespace syntagma
