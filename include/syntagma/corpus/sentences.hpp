// Sentences as integers.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "syntagma/corpus/vocabulary.hpp"

namespace syntagma {

/// Every token of some sentences, punctuation included (has_letter() tells it from words).
struct Sentences {
  std::vector<WordId> tokens;
  std::vector<std::uint32_t> starts{0};  ///< sentence i is tokens[starts[i] .. starts[i + 1])

  std::size_t size() const { return starts.size() - 1; }
  std::span<const WordId> operator[](std::size_t i) const {
    return {tokens.data() + starts[i], tokens.data() + starts[i + 1]};
  }
};

}  // namespace syntagma
