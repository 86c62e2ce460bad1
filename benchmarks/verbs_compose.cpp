// Bulk composition of subject-verb-object trees, against the bare matrix products that it needs:
// the same products for each verb, on nouns that are gathered already and into buffers that exist.
// `percent` is the share of their rate. A piece of `syntagma compose` has as many phrases.
#include <array>
#include <cmath>

#include "limits.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/verbs/composer.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kNouns = 20'000, kVerbs = 100, kPhrases = 16'384, kTriples = 300;

Matrix gaussians(std::size_t rows, std::size_t cols, Random& random) {
  Matrix m(rows, cols);
  for (float& x : m.values()) x = static_cast<float>(random.normal());
  return m;
}

/// The arguments are the dimensions, and the rank or 0 for the full tensor.
void compose_triples(benchmark::State& state) {
  use_one_blas_thread();
  const auto n = static_cast<std::size_t>(state.range(0)),
             rank = static_cast<std::size_t>(state.range(1));
  const std::size_t hidden = rank > 0 ? rank : kTriples;
  Random random(1, "compose");
  auto words = std::make_shared<Space>(Space{{}, gaussians(kNouns, n, random)});
  for (std::size_t w = 0; w < kNouns; ++w) words->labels.intern("n" + std::to_string(w) + "::n");
  const auto keys = std::make_shared<StringIndex>();
  std::vector<std::shared_ptr<const Verb>> verbs;
  std::vector<std::array<Matrix, 3>> factors;
  // Nouns follow Zipf's law.
  const auto noun = [&] {
    return static_cast<std::uint32_t>(std::pow(kNouns, random.uniform())) - 1;
  };
  for (std::size_t v = 0; v < kVerbs; ++v) {
    keys->intern("v" + std::to_string(v) + "::v");
    factors.push_back(
        {gaussians(hidden, n, random), gaussians(hidden, n, random), gaussians(hidden, n, random)});
    Verb verb{.arrays = {{"typical", Matrix(2, n)}, {rank > 0 ? "P" : "A", factors[v][0]}}};
    if (rank > 0) verb.arrays.insert({{"Q", factors[v][1]}, {"R", factors[v][2]}});
    for (std::size_t i = 0; rank == 0 && i < kTriples; ++i) {
      verb.subjects.push_back(noun());
      verb.objects.push_back(noun());
    }
    verbs.push_back(std::make_shared<const Verb>(std::move(verb)));
  }
  const Composer composer{.words = words,
                          .join = Join(rank > 0 ? "cp" : "full"),
                          .verbs = [&](const std::string& key) { return verbs[*keys->find(key)]; },
                          .verb_keys = keys};
  std::vector<PhraseTree> phrases;
  for (std::uint32_t p = 0; p < kPhrases; ++p) {
    phrases.emplace_back(Phrase{std::string(words->labels[noun()]),
                                std::string((*keys)[p % kVerbs]),
                                std::string(words->labels[noun()])});
  }

  const std::size_t each = kPhrases / kVerbs;
  const Matrix subjects = gaussians(kPhrases, n, random), objects = gaussians(kPhrases, n, random);
  Matrix x(each, hidden), y(each, hidden), out(kPhrases, n);
  const double bare = best_rate(static_cast<double>(each * kVerbs), [&] {
    for (std::size_t v = 0; v < kVerbs; ++v) {
      multiply_into(x, subjects.view().block(v * each, 0, each, n), factors[v][1],
                    Transpose::right);
      multiply_into(y, objects.view().block(v * each, 0, each, n), factors[v][2], Transpose::right);
      multiply_into(out.view().block(v * each, 0, each, n), x, factors[v][0]);
    }
  });
  for (auto _ : state) benchmark::DoNotOptimize(composer.compose_rows(phrases));
  report_share(state, "phrases", kPhrases, bare);
}
BENCHMARK(compose_triples)
    ->ArgNames({"dimensions", "rank"})
    ->ArgsProduct({{100, 384}, {20, 50, 0}})
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace syntagma
