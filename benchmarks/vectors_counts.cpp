// Counting, weighting and the SVD on the first 24 shards of $SYNTAGMA_DATA/wikipedia. If
// $SYNTAGMA_BENCH_DUMP names a folder, inputs and results go there for peer_counts.py to check.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <cstdlib>

#include "syntagma/core/files.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/corpus/encoder.hpp"
#include "syntagma/corpus/stopwords.hpp"
#include "syntagma/vectors/contexts.hpp"
#include "syntagma/vectors/svd.hpp"
#include "syntagma/vectors/weighting.hpp"
#include "syntagma/vectors/word_choice.hpp"

namespace syntagma {
namespace {

constexpr int kShards = 24;

struct CountInput {
  Sentences sentences;
  std::vector<WordId> rows, columns;
};

template <class T>
void dump(const std::string& name, const std::vector<T>& values) {
  if (const char* folder = std::getenv("SYNTAGMA_BENCH_DUMP")) {
    write_file(std::filesystem::path(folder) / name,
               {reinterpret_cast<const char*>(values.data()), sizeof(T) * values.size()});
  }
}

CountInput read_input() {
  use_one_blas_thread();
  const char* data = std::getenv("SYNTAGMA_DATA");
  if (data == nullptr) throw std::runtime_error("SYNTAGMA_DATA is not set");
  CorpusEncoder encoder({}, false);
  for (int shard = 0; shard < kShards; ++shard) {
    encoder.add(fmt::format("{}/wikipedia/enwiki-{:03}.conllu.zst", data, shard),
                CorpusFormat::conllu);
  }
  Vocabulary vocabulary = encoder.partition().vocabulary;
  const std::vector<WordId> ranks = vocabulary.rank();
  CountInput input{encoder.partition().sentences, choose_words(vocabulary, {.min_count = 20}),
                   choose_words(vocabulary, {.stopwords = &english_stopwords(), .limit = 10'000})};
  for (WordId& token : input.sentences.tokens) token = ranks[token];
  dump("tokens", input.sentences.tokens);
  dump("starts", input.sentences.starts);
  dump("rows", input.rows);
  dump("columns", input.columns);
  return input;
}

const CountInput& count_input() {
  static const CountInput input = read_input();
  return input;
}

SparseWeights weighted_matrix(const Weighting& weighting) {
  const auto& [sentences, rows, columns] = count_input();
  const std::vector<std::uint32_t> row_of = places_of(rows), column_of = places_of(columns);
  std::vector<std::uint32_t> own;
  for (const WordId word : rows) own.push_back(word < column_of.size() ? column_of[word] : kUnused);
  ContextIndexer indexer(column_of, columns.size(), own, 0);
  indexer.add_words(sentences, row_of);
  const auto [index, marginals] = std::move(indexer).finish();
  return weigh(add_counts({}, {&index, 1}, own, columns.size()), marginals.columns, weighting);
}

void count_and_weigh(benchmark::State& state, const Weighting& weighting) {
  count_input();
  while (state.KeepRunning()) {
    state.counters["cells"] = static_cast<double>(weighted_matrix(weighting).values.size());
  }
}

void svd(benchmark::State& state, const Weighting& weighting, std::size_t k) {
  const SparseWeights weights = weighted_matrix(weighting);
  TruncatedSvd found;
  while (state.KeepRunning()) {
    found = truncated_svd({&weights, 1}, count_input().columns.size(), k, 1);
    benchmark::DoNotOptimize(project_rows(weights, found.basis));
  }
  dump(weighting.scheme, found.singular_values);
}

void gram_product(benchmark::State& state, const Weighting& weighting) {
  const SparseWeights weights = weighted_matrix(weighting);
  const Matrix x(kPanelWidth, count_input().columns.size());
  while (state.KeepRunning()) benchmark::DoNotOptimize(multiply_by_gram({&weights, 1}, x));
  state.counters["flops"] = {4.0 * kPanelWidth * static_cast<double>(weights.values.size()),
                             benchmark::Counter::kIsIterationInvariantRate};
}

const Weighting kTtest{.scheme = "ttest", .keep = 70}, kPpmi{.scheme = "ppmi"};

BENCHMARK_CAPTURE(count_and_weigh, ttest, kTtest)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(count_and_weigh, ppmi, kPpmi)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(svd, ttest, kTtest, 100)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(svd, ppmi, kPpmi, 300)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(gram_product, ppmi, kPpmi)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace syntagma
