// Counting, weighting and the SVD on the first 24 shards of Wikipedia. Inputs and results go to the
// exchange folder, for compare/counts.py.
#include <numeric>

#include "folders.hpp"
#include "limits.hpp"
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
  if (const auto folder = exchange_folder()) {
    write_file(*folder / name,
               {reinterpret_cast<const char*>(values.data()), sizeof(T) * values.size()});
  }
}

CountInput read_input() {
  use_one_blas_thread();
  CorpusEncoder encoder({}, false);
  for (int shard = 0; shard < kShards; ++shard) {
    encoder.add(wikipedia_shard(shard), CorpusFormat::conllu);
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

struct IndexedInput {
  std::vector<std::uint32_t> own_column;
  ContextIndexer::Result indexed;

  SparseCounts count() const {
    return add_counts({}, {&indexed.index, 1}, own_column, indexed.marginals.columns.size());
  }
};

IndexedInput index_input() {
  const auto& [sentences, rows, columns] = count_input();
  const std::vector<std::uint32_t> row_of = places_of(rows), column_of = places_of(columns);
  std::vector<std::uint32_t> own;
  for (const WordId word : rows) own.push_back(word < column_of.size() ? column_of[word] : kUnused);
  ContextIndexer indexer(column_of, columns.size(), own, 0);
  indexer.add_words(sentences, row_of);
  return {own, std::move(indexer).finish()};
}

SparseWeights weighted_matrix(const Weighting& weighting) {
  const IndexedInput input = index_input();
  return weigh(input.count(), input.indexed.marginals.columns, weighting);
}

void count_and_weigh(benchmark::State& state, const Weighting& weighting) {
  count_input();
  SparseWeights weights;
  while (state.KeepRunning()) weights = weighted_matrix(weighting);
  std::vector<double> sums;
  for (std::size_t r = 0; r < weights.rows(); ++r) {
    sums.push_back(std::accumulate(weights.values.data() + weights.starts[r],
                                   weights.values.data() + weights.starts[r + 1], 0.0));
  }
  dump(weighting.scheme + "-sums", sums);
}

/// The loop that counts: it reads a column's number for each pair of a word and a context.
void count(benchmark::State& state) {
  const IndexedInput input = index_input();
  while (state.KeepRunning()) benchmark::DoNotOptimize(input.count());
  const std::vector<std::uint64_t>& pairs = input.indexed.marginals.rows;
  report_share(state, "bytes", sizeof(std::uint32_t) * std::reduce(pairs.begin(), pairs.end(), 0.0),
               memory_bandwidth());
}

void svd(benchmark::State& state, const Weighting& weighting, std::size_t k) {
  const SparseWeights weights = weighted_matrix(weighting);
  TruncatedSvd found;
  while (state.KeepRunning()) {
    found = truncated_svd({&weights, 1}, count_input().columns.size(), k, 1);
    benchmark::DoNotOptimize(project_rows(weights, found.basis));
  }
  dump(weighting.scheme + "-values", found.singular_values);
}

void gram_product(benchmark::State& state, const Weighting& weighting) {
  const SparseWeights weights = weighted_matrix(weighting);
  const Matrix x(kPanelWidth, count_input().columns.size());
  while (state.KeepRunning()) benchmark::DoNotOptimize(multiply_by_gram({&weights, 1}, x));
  report_share(state, "flops", 4.0 * kPanelWidth * static_cast<double>(weights.values.size()),
               gemm_rate());
}

const Weighting kTtest{.scheme = "ttest", .keep = 70}, kPpmi{.scheme = "ppmi"};

BENCHMARK_CAPTURE(count_and_weigh, ttest, kTtest)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(count_and_weigh, ppmi, kPpmi)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(svd, ttest, kTtest, 100)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(svd, ppmi, kPpmi, 100)->Unit(benchmark::kSecond);
BENCHMARK(count)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(gram_product, ppmi, kPpmi)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace syntagma
