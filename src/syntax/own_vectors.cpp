#include "syntax/own_vectors.hpp"

#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/corpus/word_keys.hpp"

namespace syntagma {

std::vector<float> vector_of_text(const Tree& tree, const Space& space) {
  if (own_vectors(tree, space) != nullptr)
    return {tree.text_vector().begin(), tree.text_vector().end()};
  std::vector<float> sum(space.dimensions());
  for (const TreeWord& word : tree.words()) {
    const auto vector = vector_of_word(space, word.key);
    if (const double length = std::sqrt(dot(vector, vector)); length > 0)
      add_scaled(sum, static_cast<float>(1 / length), vector);
  }
  normalize(sum);
  return sum;
}

}  // namespace syntagma
