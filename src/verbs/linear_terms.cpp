#include "verbs/linear_terms.hpp"

#include <array>
#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "verbs/rows.hpp"

namespace syntagma {

float keep_constant(Verb& verb, const FitSettings& settings) {
  const auto constant = static_cast<float>(std::sqrt(settings.linear_terms));
  if (constant > 0) verb.arrays["constant"] = Matrix(1, 1, {constant});
  return constant;
}

float constant_of(const Verb& verb) {
  const auto found = verb.arrays.find("constant");
  return found == verb.arrays.end() ? 0 : found->second(0, 0);
}

Matrix with_constant(Matrix nouns, float constant) {
  if (constant == 0) return nouns;
  Matrix column(nouns.rows(), 1, std::vector(nouns.rows(), constant));
  return side_by_side(std::array{std::move(nouns), std::move(column)});
}

Matrix map_nouns(const Matrix& nouns, const Matrix& map, const Verb& verb) {
  const float constant = constant_of(verb);
  if (constant == 0) return multiply(nouns, map, Transpose::right);
  const std::size_t n = map.cols() - 1;
  std::vector<float> bias(map.rows());
  for (std::size_t r = 0; r < map.rows(); ++r) bias[r] = constant * map(r, n);
  Matrix mapped = multiply(nouns, map.view().block(0, 0, map.rows(), n), Transpose::right);
  add_to_rows(mapped, bias);
  return mapped;
}

Matrix noun_kernel(const Matrix& nouns, const Matrix& seen, const Verb& verb) {
  Matrix kernel = multiply(nouns, seen, Transpose::right);
  if (const float constant = constant_of(verb); constant != 0)
    add_to_rows(kernel, std::vector(seen.rows(), constant * constant));
  return kernel;
}

}  // namespace syntagma
