// One verb of the paper's size, 600 triples in 100 dimensions, by each solver. The targets are a
// planted tensor of rank 10 under as much noise again; `loss` is on 600 unseen triples, where 0.5
// is the best possible and 1 that of predicting zero. verbs_solvers.py measures on a real corpus.
#include <benchmark/benchmark.h>

#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/verbs/cp.hpp"
#include "syntagma/verbs/full.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kTriples = 600, kDimensions = 100;

/// Unit rows whose columns shrink as those of an SVD do.
Matrix unit_vectors(std::size_t rows, double decay, Random& random) {
  Matrix m(rows, kDimensions);
  for (std::size_t i = 0; i < m.values().size(); ++i) {
    m.values()[i] = static_cast<float>(random.normal() / std::pow(1.0 + i % kDimensions, decay));
  }
  normalize_rows(m);
  return m;
}

Regression planted_verb(std::uint64_t sample) {
  use_one_blas_thread();
  Random fixed(1, "tensor"), random(1, "triples", sample);
  const CpTensor truth{unit_vectors(10, 0, fixed), unit_vectors(10, 1, fixed),
                       unit_vectors(10, 1, fixed)};
  Regression verb{unit_vectors(kTriples, 0.7, random), unit_vectors(kTriples, 0.7, random),
                  Matrix(kTriples, kDimensions)};
  const Matrix signal = apply_cp(truth, verb.subjects, verb.objects);
  const double power = mean_squared_residual(signal, verb.targets);
  add_scaled(verb.targets.values(), static_cast<float>(std::sqrt(0.5 / power)), signal.values());
  add_scaled(verb.targets.values(), std::sqrt(0.5F), unit_vectors(kTriples, 0, random).values());
  return verb;
}

void full_fast(benchmark::State& state) {
  const Regression verb = planted_verb(0), unseen = planted_verb(1);
  RidgeFit fit;
  for (auto _ : state) fit = fit_full_dual(verb, 0);
  const Matrix kernel =
      product_kernel(unseen.subjects, unseen.objects, verb.subjects, verb.objects);
  state.counters["loss"] =
      mean_squared_residual(multiply(kernel, fit.coefficients), unseen.targets);
}

void full_adadelta(benchmark::State& state) {
  const Regression verb = planted_verb(0), unseen = planted_verb(1);
  TensorFit fit;
  for (auto _ : state) fit = fit_full_adadelta(verb, {});
  state.counters["loss"] = mean_squared_residual(
      apply_tensor(fit.tensor, unseen.subjects, unseen.objects), unseen.targets);
  state.counters["steps"] = static_cast<double>(fit.losses.rows() - 1);
}

void cp(benchmark::State& state, decltype(fit_cp_fast)* solve) {
  const Regression verb = planted_verb(0), unseen = planted_verb(1);
  CpFit fit;
  for (auto _ : state) fit = solve(verb, {.rank = static_cast<std::size_t>(state.range(0))});
  state.counters["loss"] = cp_loss(fit.tensor, unseen);
  state.counters["steps"] = static_cast<double>(fit.losses.rows() - 1);
}

BENCHMARK(full_fast)->Unit(benchmark::kMillisecond);
BENCHMARK(full_adadelta)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cp, fast, fit_cp_fast)->Arg(5)->Arg(50)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cp, adadelta, fit_cp_adadelta)->Arg(5)->Arg(50)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace syntagma
