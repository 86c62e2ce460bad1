#include "syntagma/verbs/verb.hpp"

#include <algorithm>
#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "verbs/linear_terms.hpp"
#include "verbs/rows.hpp"

namespace syntagma {

Regression Regression::select(std::span<const std::uint32_t> rows) const {
  return {gather_rows(subjects, rows), gather_rows(objects, rows), gather_rows(targets, rows)};
}

Regression weighted_regression(const VerbExamples& examples, MatrixView<const float> words,
                               float constant) {
  const auto nouns = [&](std::span<const std::uint32_t> rows) {
    return with_constant(gather_rows(words, rows.first(examples.targets.rows())), constant);
  };
  Regression problem{nouns(examples.subjects), nouns(examples.objects), examples.targets};
  for (std::size_t i = 0; i < problem.size(); ++i) {
    const float root = std::sqrt(examples.weights[i]);
    scale_values(problem.subjects.row(i), root);
    scale_values(problem.targets.row(i), root);
  }
  return problem;
}

TenthSplit split_tenth(const Regression& problem, std::uint64_t seed) {
  if (problem.size() == 1) return {problem, problem};
  Random random(seed, "verb-check");
  const std::vector<std::uint32_t> rows = shuffled_rows(problem.size(), random);
  const std::size_t tenth = std::max<std::size_t>(1, problem.size() / 10);
  return {problem.select(std::span(rows).subspan(tenth)),
          problem.select(std::span(rows).first(tenth))};
}

double mean_squared_residual(const Matrix& predicted, const Matrix& targets) {
  Matrix residual = predicted;
  add_scaled(residual.values(), -1, targets.values());
  return dot(residual.values(), residual.values()) / static_cast<double>(targets.rows());
}

}  // namespace syntagma
