#include "syntagma/verbs/plausibility.hpp"

#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "verbs/rows.hpp"

namespace syntagma {

std::vector<double> noun_log_density(const Verb& verb, MatrixView<const float> words,
                                     const Matrix& subjects, const Matrix& objects, double beta) {
  const auto weights = verb.arrays.at("weights").values();
  std::vector<double> densities(subjects.rows());
  const auto add_slot = [&](const Matrix& given, std::span<const std::uint32_t> seen) {
    Matrix affinity = multiply(given, gather_rows(words, seen), Transpose::right);
    for (std::size_t b = 0; b < densities.size(); ++b) {
      const double shift = exponentiate(affinity.row(b), beta);
      densities[b] +=
          shift + std::log(dot(affinity.row(b), weights) / static_cast<double>(weights.size()));
    }
  };
  add_slot(subjects, verb.subjects);
  add_slot(objects, verb.objects);
  return densities;
}

double plausibility(double verb_log_density, double background_log_density, double k, double p) {
  return 1 / (1 + std::exp(k * (background_log_density - verb_log_density)) / p);
}

}  // namespace syntagma
