// Verbs of the paper's size, 600 triples in 100 dimensions, by each solver; `loss` is on 300 unseen
// triples. They are the real ones that compare/verbs.py leaves in the exchange folder, or else one
// with a planted tensor of rank 10 under as much noise again, whose best loss is 0.5.
#include <cmath>

#include "folders.hpp"
#include "limits.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/verbs/cp.hpp"
#include "syntagma/verbs/full.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kTriples = 600, kUnseen = 300, kDimensions = 100;

/// Unit rows whose columns shrink as those of an SVD do.
Matrix unit_vectors(std::size_t rows, double decay, Random& random) {
  Matrix m(rows, kDimensions);
  for (std::size_t i = 0; i < m.values().size(); ++i) {
    m.values()[i] = static_cast<float>(random.normal() / std::pow(1.0 + i % kDimensions, decay));
  }
  normalize_rows(m);
  return m;
}

Regression planted_triples(std::size_t size) {
  Random fixed(1, "tensor"), random(1, "triples", size);
  const CpTensor truth{unit_vectors(10, 0, fixed), unit_vectors(10, 1, fixed),
                       unit_vectors(10, 1, fixed)};
  Regression verb{unit_vectors(size, 0.7, random), unit_vectors(size, 0.7, random),
                  Matrix(size, kDimensions)};
  const Matrix signal = apply_cp(truth, verb.subjects, verb.objects);
  const double power = mean_squared_residual(signal, verb.targets);
  add_scaled(verb.targets.values(), static_cast<float>(std::sqrt(0.5 / power)), signal.values());
  add_scaled(verb.targets.values(), std::sqrt(0.5F), unit_vectors(size, 0, random).values());
  return verb;
}

struct SplitVerb {
  Regression seen, unseen;
};

/// The file has all subjects, then objects, then targets; in each the seen rows come first.
SplitVerb read_verb(const std::filesystem::path& file) {
  const std::string bytes = read_file(file);
  std::size_t done = 0;
  const auto take = [&](std::size_t rows) {
    Matrix m(rows, kDimensions);
    done += bytes.copy(reinterpret_cast<char*>(m.data()), m.values().size_bytes(), done);
    return m;
  };
  SplitVerb verb;
  for (const auto role : {&Regression::subjects, &Regression::objects, &Regression::targets}) {
    verb.seen.*role = take(kTriples);
    verb.unseen.*role = take(kUnseen);
  }
  return verb;
}

std::vector<SplitVerb> load_verbs() {
  use_one_blas_thread();
  const auto folder = exchange_folder();
  if (!folder) return {{planted_triples(kTriples), planted_triples(kUnseen)}};
  std::vector<SplitVerb> verbs;
  for (std::filesystem::path file; exists(file = *folder / fmt::format("verb-{}", verbs.size()));) {
    verbs.push_back(read_verb(file));
  }
  return verbs;
}

/// An iteration fits every verb. `compose` takes a fit and its verb, and gives the unseen phrases.
template <class Solve, class Compose>
void fit_all(benchmark::State& state, const Solve& solve, const Compose& compose) {
  const std::vector<SplitVerb> verbs = load_verbs();
  std::vector<decltype(solve(verbs[0].seen))> fits(verbs.size());
  while (state.KeepRunning()) std::ranges::transform(verbs, fits.begin(), solve, &SplitVerb::seen);
  double loss = 0;
  for (std::size_t v = 0; v < verbs.size(); ++v) {
    loss += mean_squared_residual(compose(fits[v], verbs[v]), verbs[v].unseen.targets);
  }
  state.counters["loss"] = loss / static_cast<double>(verbs.size());
}

void full_fast(benchmark::State& state) {
  fit_all(
      state, [](const Regression& seen) { return fit_full_dual(seen, 0); },
      [](const RidgeFit& fit, const SplitVerb& verb) {
        return multiply(product_kernel(verb.unseen.subjects, verb.unseen.objects,
                                       verb.seen.subjects, verb.seen.objects),
                        fit.coefficients);
      });
}

void full_adadelta(benchmark::State& state) {
  fit_all(
      state, [](const Regression& seen) { return fit_full_adadelta(seen, {}); },
      [](const TensorFit& fit, const SplitVerb& verb) {
        return apply_tensor(fit.tensor, verb.unseen.subjects, verb.unseen.objects);
      });
}

void cp(benchmark::State& state, decltype(fit_cp_fast)* solve) {
  const FitSettings settings{.rank = static_cast<std::size_t>(state.range(0))};
  fit_all(
      state, [&](const Regression& seen) { return solve(seen, settings); },
      [](const CpFit& fit, const SplitVerb& verb) {
        return apply_cp(fit.tensor, verb.unseen.subjects, verb.unseen.objects);
      });
}

/// One step of `fast` at rank 50: seven products with the triples' rows, and HᵀH.
void cp_step(benchmark::State& state) {
  constexpr std::size_t kRank = 50;
  const Regression verb = load_verbs()[0].seen;
  CpTensor tensor = fit_cp_fast(verb, {.rank = kRank}).tensor, gradient;
  while (state.KeepRunning()) cp_projected_objective(tensor, verb, 0.3, gradient);
  report_share(state, "flops", 2.0 * kTriples * kRank * (7 * kDimensions + kRank), gemm_rate());
}

/// A mini-batch through a whole tensor, as ADADELTA does twice in a step.
void tensor_product(benchmark::State& state) {
  constexpr std::size_t kBatch = 100;
  const Regression batch = planted_triples(kBatch);
  const Matrix tensor(kDimensions * kDimensions, kDimensions);
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(apply_tensor(tensor, batch.subjects, batch.objects));
  }
  report_share(state, "flops", 2.0 * kBatch * std::pow(kDimensions, 3), gemm_rate());
}

BENCHMARK(cp_step)->Unit(benchmark::kMillisecond);
BENCHMARK(tensor_product)->Unit(benchmark::kMillisecond);
BENCHMARK(full_fast)->Unit(benchmark::kMillisecond);
BENCHMARK(full_adadelta)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cp, fast, fit_cp_fast)->Arg(5)->Arg(50)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cp, adadelta, fit_cp_adadelta)->Arg(5)->Arg(50)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace syntagma
