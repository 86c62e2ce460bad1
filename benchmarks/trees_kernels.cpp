// Tree kernels on real trees from $SYNTAGMA_DATA. Each counter is the time for one pair or tree; a
// square matrix counts n (n + 1) / 2 pairs.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/trees/kernel.hpp"
#include "syntagma/trees/tree_file.hpp"

namespace syntagma {
namespace {

std::vector<Tree> read_data(const std::string& relative, const TreeSettings& settings = {}) {
  const char* const data = std::getenv("SYNTAGMA_DATA");
  if (data == nullptr) throw std::runtime_error("set SYNTAGMA_DATA");
  const std::filesystem::path path = std::filesystem::path(data) / relative;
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

Trees rte() {
  static const auto trees = read_data("parses/rte5_dev.conllu.zst", {.documents = true});
  return trees;
}

/// With no rows every word gets a random vector, which costs what a real one does.
std::unique_ptr<TreeKernel> kernel_of(const char* kind) {
  use_one_blas_thread();
  return make_kernel({kind}, std::make_shared<Space>(Space{{}, Matrix(0, 300)}));
}

void count(benchmark::State& state, const char* unit, std::size_t number) {
  state.counters[unit] = {
      static_cast<double>(number),
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

void gram(benchmark::State& state, const char* kind, Trees (*data)()) {
  const auto kernel = kernel_of(kind);
  const Trees trees = data();
  for (auto _ : state) benchmark::DoNotOptimize(kernel->gram(trees, trees));
  count(state, "pair", trees.size() * (trees.size() + 1) / 2);
}

void encode(benchmark::State& state, Trees (*data)()) {
  const auto kernel = kernel_of("dtk");
  const Trees trees = data();
  for (auto _ : state) benchmark::DoNotOptimize(kernel->features(trees));
  count(state, "tree", trees.size());
}

/// A tile off the diagonal, from the trees on.
void tile(benchmark::State& state, const char* kind, Trees (*data)()) {
  const auto kernel = kernel_of(kind);
  const std::size_t side = kernel->block_size();
  const Trees trees = data();
  for (auto _ : state) {
    benchmark::DoNotOptimize(kernel->gram(trees.first(side), trees.subspan(side, side)));
  }
  count(state, "pair", side * side);
}

/// The same tile as one product of dense trees, which are made beforehand.
void dense_tile(benchmark::State& state, Trees (*data)()) {
  const auto kernel = kernel_of("dstk0");
  const std::size_t side = kernel->block_size();
  const Matrix rows = kernel->features(data().first(side));
  const Matrix columns = kernel->features(data().subspan(side, side));
  for (auto _ : state) benchmark::DoNotOptimize(multiply(rows, columns, Transpose::right));
  count(state, "pair", side * side);
}

BENCHMARK_CAPTURE(gram, gum_tk, "tk", gum);
BENCHMARK_CAPTURE(gram, gum_stk0, "stk0", gum);
BENCHMARK_CAPTURE(gram, kelp_tk, "tk", kelp);
BENCHMARK_CAPTURE(gram, kelp_subtree, "subtree", kelp);
BENCHMARK_CAPTURE(gram, kelp_partial, "partial", kelp);
BENCHMARK_CAPTURE(gram, kelp_smoothed_partial, "smoothed-partial", kelp);
BENCHMARK_CAPTURE(encode, gum, gum);
BENCHMARK_CAPTURE(encode, trec, trec);
BENCHMARK_CAPTURE(tile, trec_dstk0, "dstk0", trec);
BENCHMARK_CAPTURE(tile, rte_dstk0, "dstk0", rte);
BENCHMARK_CAPTURE(dense_tile, trec, trec);

}  // namespace
}  // namespace syntagma
