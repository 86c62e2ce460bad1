#include "verbs/needs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntagma/verbs/ridge.hpp"
#include "verbs/fitted_models.hpp"

namespace syntagma {
namespace {

bool trains_whole_tensor(const VerbModel& model, const FitSettings& fit) {
  return model.fit == fit_full && fit.solver == Solver::adadelta;
}

}  // namespace

void require_tensor_size(std::size_t nouns, std::size_t targets, const Location& where) {
  constexpr std::size_t kLargestTensor = std::size_t{1} << 28;  // ADADELTA keeps four: 4 GiB
  if (nouns * nouns * targets <= kLargestTensor) return;
  throw InputError(where,
                   fmt::format("a whole tensor of {0} × {1} × {1} is too large", targets, nouns),
                   "lower vectors.dimensions, or keep it factored as the fast solver does");
}

void require_plf_dimensions(std::size_t nouns, std::size_t targets, const Location& where) {
  if (nouns == targets) return;
  throw InputError(
      where,
      fmt::format("plf adds a verb's vector of {} dimensions to a phrase's of {}", nouns, targets),
      "set vectors.dimensions to that of the word vectors, and join no second vector");
}

void require_dimensions(const Join& join, const FitSettings& fit, const VerbShape& shape,
                        const Location& where) {
  for (const auto& [model, weight] : join.shares()) {
    if (trains_whole_tensor(*model, fit)) require_tensor_size(shape.nouns, shape.targets, where);
    if (model->fit == fit_plf) require_plf_dimensions(shape.nouns, shape.targets, where);
  }
}

VerbBytes verb_bytes(const Join& join, const FitSettings& fit, const VerbShape& shape) {
  const auto [m, n, s, rank] = shape;
  const std::size_t problem = m * (2 * n + s), ridge_rows = std::min(m, kMostRidgeRows);
  std::size_t most = 0, stored = 0;  // in floats
  for (const auto& [model, weight] : join.shares()) {
    const std::size_t parameters = model->parameters(shape);
    if (model->has(kHasRank)) {  // L-BFGS keeps ten changes of the factors
      most = std::max(most, 3 * problem + 20 * parameters + 6 * m * rank + rank * rank);
      stored += parameters;
    } else if (trains_whole_tensor(*model, fit)) {
      most = std::max(most, 2 * problem + 3 * parameters);
      stored += parameters;
    } else if (model->has(kFitsTargets)) {  // the kernel, and its inverse
      most = std::max(most, 2 * problem + 2 * ridge_rows * ridge_rows);
      stored += model->has(kHasSolver) ? m * s : parameters;
    } else {
      stored += 3 * m;
    }
  }
  return {4 * static_cast<double>(most + stored), 4 * static_cast<double>(stored)};
}

double training_seconds(const Join& join, const FitSettings& fit, std::size_t triples,
                        std::size_t dimensions) {
  const double m = static_cast<double>(triples) / 600, n = static_cast<double>(dimensions) / 100;
  const bool fast = fit.solver == Solver::fast;
  double seconds = 0.0005 + 0.001 * m * n;
  for (const ModelShare& share : join.shares()) {
    if (share.model->has(kHasRank)) {
      seconds += (fast ? 0.0006 : 0.003) * (5 + static_cast<double>(fit.rank)) * m * n;
    } else if (share.model->has(kHasSolver) && !fast) {
      seconds += 2 * (0.1 + m) * n * n * n;
    } else if (share.model->has(kFitsTargets)) {
      seconds += 0.02 * m * m * (m + n);
    } else {
      // Writing is the work here, and HDF5 slows as a file gains datasets.
      seconds += 0.003;
    }
  }
  return seconds;
}

}  // namespace syntagma
