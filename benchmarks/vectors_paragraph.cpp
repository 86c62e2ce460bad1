// The arithmetic of paragraph vectors in the cache, and the whole trainer on a Zipfian text whose
// rows are not. compare/paragraphs.py compares the program with gensim on a real corpus.
#include "limits.hpp"
#include "syntagma/vectors/alias_table.hpp"
#include "syntagma/vectors/logistic_step.hpp"
#include "syntagma/vectors/paragraph_vectors.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kDimensions = 100;

/// The argument is the number of inputs; a Huffman path has about twelve outputs.
void step(benchmark::State& state) {
  const auto inputs = static_cast<std::size_t>(state.range(0));
  const std::vector<float> labels{0, 1, 1, 0, 1, 0, 0, 0, 1, 1, 0, 1};
  PvWeights weights(inputs + labels.size(), kDimensions);
  Random random(1, "benchmark");
  std::vector<float*> rows;
  for (std::size_t r = 0; r < weights.matrix().rows; ++r) {
    for (float& value : weights.matrix().row(r)) value = static_cast<float>(random.normal() / 10);
    rows.push_back(weights.matrix().row(r).data());
  }
  for (auto _ : state) {
    logistic_step(std::span(rows).first(inputs), std::span(rows).subspan(inputs), labels,
                  weights.matrix().stride, 1e-6F);
  }
  report_share(state, "flops", static_cast<double>(6 * inputs * labels.size() * kDimensions),
               gemm_rate());
}
BENCHMARK(step)->DenseRange(1, kMaxStepInputs);

/// The argument is the number of noise words; 0 is hierarchical softmax.
void train(benchmark::State& state) {
  constexpr std::size_t kWords = 100'000, kTokens = 200'000, kSentence = 25;
  std::vector<std::uint64_t> counts;
  for (std::size_t rank = 1; rank <= kWords; ++rank) counts.push_back(10 * kWords / rank);
  const AliasTable zipf(std::vector<double>(counts.begin(), counts.end()));
  Random random(1, "benchmark");
  PvText text;
  while (text.words.size() < kTokens) {
    text.words.push_back(zipf.draw(random));
    if (text.words.size() % kSentence == 0) text.ends.push_back(text.words.size());
  }
  const auto negative = static_cast<std::size_t>(state.range(0));
  const PvTrainer trainer(
      counts, 0, {.dimensions = kDimensions, .hierarchical = negative == 0, .negative = negative});
  PvWeights weights = trainer.initial_weights(1);
  for (auto _ : state) trainer.train(weights, text, {0.025, 0.025}, random);
  state.counters["words"] = {kTokens, benchmark::Counter::kIsIterationInvariantRate};
}
BENCHMARK(train)->Arg(0)->Arg(5)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace syntagma
