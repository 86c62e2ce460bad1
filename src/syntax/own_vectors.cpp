#include "syntax/own_vectors.hpp"

#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/corpus/word_keys.hpp"

namespace syntagma {

void add_at_length(std::span<float> sum, double length, std::span<const float> vector) {
  if (const double own = std::sqrt(dot(vector, vector)); own > 0)
    add_scaled(sum, static_cast<float>(length / own), vector);
}

std::vector<float> vector_of_text(const Tree& tree, const Space& space) {
  if (own_vectors(tree, space) != nullptr)
    return {tree.text_vector().begin(), tree.text_vector().end()};
  std::vector<float> sum(space.dimensions());
  for (const TreeWord& word : tree.words()) add_at_length(sum, 1, vector_of_word(space, word.key));
  normalize(sum);
  return sum;
}

}  // namespace syntagma
