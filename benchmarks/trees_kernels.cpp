// The hot loops of the tree kernels on real trees from $SYNTAGMA_DATA, each as a share of what this
// core can do. A square matrix counts n (n + 1) / 2 pairs.
#include <fftw3.h>

#include <set>
#include <unordered_map>

#include "folders.hpp"
#include "kernels/convolution.hpp"
#include "kernels/encoder.hpp"
#include "kernels/folds.hpp"
#include "kernels/subset_sweep.hpp"
#include "limits.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kDimensions = 1024;

std::vector<Tree> read_data(const std::string& relative, const TreeSettings& settings = {}) {
  const std::filesystem::path path = data_file(relative);
  if (!is_directory(path)) return read_tree_file(path, settings);
  std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(path), {});
  std::ranges::sort(files);
  std::vector<Tree> trees;
  for (const auto& file : files) {
    for (Tree& tree : read_tree_file(file, settings)) trees.push_back(std::move(tree));
  }
  return trees;
}

Trees gum() {
  static const auto trees = read_data("treebanks/gum/const", {.raw_labels = true});
  return trees;
}

Trees kelp() {
  static const auto trees = read_data("oracles/kelp/train_5500.coarse.klp.gz", {.view = "grct"});
  return trees;
}

Trees trec() {
  static const auto trees = read_data("parses/trec_train.conllu.zst", {.documents = true});
  return trees;
}

/// With no rows every word gets a random vector, which costs what a real one does.
std::shared_ptr<const Space> no_words() {
  return std::make_shared<Space>(Space{{}, Matrix(0, 300)});
}

void report_time(benchmark::State& state, const char* unit, std::size_t number) {
  state.counters[unit] = {
      static_cast<double>(number),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// Pairs of items with the same key, but for 0.
double matches(const std::vector<std::uint64_t>& keys) {
  std::unordered_map<std::uint64_t, double> seen;
  double pairs = 0;
  for (const std::uint64_t key : keys) pairs += key == 0 ? 0 : ++seen[key];
  return pairs;
}

/// Counts a Delta for each matching pair of nodes, a posting and two Deltas for each matching pair
/// of edges, and the result.
void sweep(benchmark::State& state, const char* name, FragmentKind kind, Trees (*data)()) {
  const double limit = memory_bandwidth();
  const Trees trees = data();
  const auto kernel = make_kernel({name});
  for (auto _ : state) benchmark::DoNotOptimize(kernel->gram(trees, trees));
  const MatchTrees nodes(trees, kind, {}, nullptr);
  const double bytes = sizeof(double) * matches(nodes.symbols) +
                       (sizeof(SubsetIndex::Edge) + 2 * sizeof(double)) * matches(nodes.edges) +
                       sizeof(double) * static_cast<double>(trees.size() * trees.size());
  report_share(state, "bytes", bytes, limit);
  report_time(state, "pair", trees.size() * (trees.size() + 1) / 2);
}

/// What benchmarks/bindings.py compares the Python package with.
void gram_of_5000(benchmark::State& state) {
  static const auto kShard = read_data("wikipedia/enwiki-000.conllu.zst");
  const Trees trees = Trees(kShard).first(5000);
  for (auto _ : state) benchmark::DoNotOptimize(make_kernel({})->gram(trees, trees));
}

void smoothed_sweep(benchmark::State& state, const char* name, Trees (*data)()) {
  use_one_blas_thread();
  const Trees trees = data();
  const auto kernel = make_kernel({name}, no_words());
  for (auto _ : state) benchmark::DoNotOptimize(kernel->gram(trees, trees));
  report_time(state, "pair", trees.size() * (trees.size() + 1) / 2);
}

/// stk0 with a vector for each occurrence of a word. "times_products" is its time over that of the
/// products that it needs, of the heads of matching nodes, at BLAS's best rate.
void contextual_sweep(benchmark::State& state, bool tags_as_leaves, Trees (*data)()) {
  constexpr std::size_t kWidth = 384, kTile = 2048;
  const double limit = gemm_rate();
  std::vector<Tree> trees(data().begin(), data().begin() + kTile);
  Random random(1, "vectors");
  for (Tree& tree : trees) {
    Matrix vectors(tree.words().size(), kWidth);
    for (float& x : vectors.values()) x = static_cast<float>(random.uniform() - 0.5);
    tree.set_vectors(std::move(vectors));
  }
  const KernelSettings settings{.kind = "stk0", .tags_as_leaves = tags_as_leaves};
  const auto space = std::make_shared<Space>(Space{{}, Matrix(0, kWidth)});
  WordTable words(space.get(), Smoothing::plain);
  const MatchTrees nodes(trees, FragmentKind::subset, settings, &words);
  std::set<std::pair<std::uint64_t, std::uint32_t>> heads;
  std::vector<std::uint64_t> symbols;
  for (std::size_t n = 0; n < nodes.nodes.size(); ++n) {
    if (heads.emplace(nodes.symbols[n], nodes.nodes[n].word).second)
      symbols.push_back(nodes.symbols[n]);
  }
  const auto kernel = make_kernel(settings, space);
  for (auto _ : state) benchmark::DoNotOptimize(kernel->gram(trees, trees));
  state.counters["times_products"] = {
      2 * kWidth * matches(symbols) / limit,
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

/// Transforms a second of one array in the cache, by the best plan that FFTW measures. A real
/// vector needs no more than a complex transform of half its length.
double fft_rate() {
  static const double rate = [] {
    constexpr int kBins = kDimensions / 2, kTransforms = 10000;
    fftwf_complex *const in = fftwf_alloc_complex(kBins), *const out = fftwf_alloc_complex(kBins);
    const auto plan = fftwf_plan_dft_1d(kBins, in, out, FFTW_FORWARD, FFTW_MEASURE);
    fftwf_forget_wisdom();  // or the kernels would inherit this plan
    std::fill_n(*in, kDimensions, 1.0F);
    const double best = best_rate(kTransforms, [&] {
      for (int i = 0; i < kTransforms; ++i) fftwf_execute(plan);
    });
    fftwf_destroy_plan(plan);
    fftwf_free(in);
    fftwf_free(out);
    return best;
  }();
  return rate;
}

void convolve(benchmark::State& state) {
  const double limit = fft_rate();
  ShuffledConvolution convolution(kDimensions, 1);
  auto vector = convolution.allocate(), left = convolution.allocate(),
       right = convolution.allocate(), product = convolution.allocate();
  std::fill_n(vector.get(), kDimensions, 1.0F);
  for (auto _ : state) {
    convolution.left(vector, left);
    convolution.right(vector, right);
    convolution.convolve(left, right, 1, product);
  }
  report_share(state, "transforms", 3, limit);
}

void encode(benchmark::State& state, Trees (*data)()) {
  const double limit = fft_rate();
  const Trees trees = data();
  const auto kernel = make_kernel({"dtk"});
  for (auto _ : state) benchmark::DoNotOptimize(kernel->features(trees));
  WordTable words(nullptr, Smoothing::none);
  double transforms = 0;
  for (const TreeFold& fold : FoldedTrees(addresses(trees), false, words).folds) {
    for (const bool needed : {!fold.is_leaf(), fold.lefts > 0, fold.rights > 0}) {
      transforms += needed ? 1 : 0;
    }
  }
  report_share(state, "transforms", transforms, limit);
  report_time(state, "tree", trees.size());
}

/// A tile off the diagonal, from trees that are encoded already.
void tile(benchmark::State& state, bool dense, Trees (*data)()) {
  const double limit = gemm_rate();
  const auto side = static_cast<std::size_t>(state.range());
  const auto space = no_words();
  WordTable words(space.get(), Smoothing::plain);
  const FactoredTrees rows = encode_trees(addresses(data().first(side)), {}, words);
  const FactoredTrees columns = encode_trees(addresses(data().subspan(side, side)), {}, words);
  const DistributedTile tile{rows, columns, words};
  for (auto _ : state) benchmark::DoNotOptimize(dense ? tile.dense() : tile.factored());
  report_share(state, "flops", 2 * (dense ? tile.dense_operations() : tile.factored_operations()),
               limit);
  report_time(state, "pair", side * side);
}

BENCHMARK_CAPTURE(sweep, gum_tk, "tk", FragmentKind::subset, gum);
BENCHMARK_CAPTURE(sweep, kelp_partial, "partial", FragmentKind::partial, kelp);
BENCHMARK_CAPTURE(smoothed_sweep, gum_stk0, "stk0", gum);
BENCHMARK_CAPTURE(smoothed_sweep, kelp_partial, "smoothed-partial", kelp);
BENCHMARK(gram_of_5000);
BENCHMARK_CAPTURE(contextual_sweep, trec_words, false, trec);
BENCHMARK_CAPTURE(contextual_sweep, trec_tags, true, trec);
BENCHMARK_CAPTURE(contextual_sweep, gum_words, false, gum);
BENCHMARK(convolve);
BENCHMARK_CAPTURE(encode, gum, gum);
BENCHMARK_CAPTURE(encode, trec, trec);
BENCHMARK_CAPTURE(tile, trec_factored, false, trec)->Arg(512);
BENCHMARK_CAPTURE(tile, gum_dense, true, gum)->Arg(384);

}  // namespace
}  // namespace syntagma
