// For compare/collections.py: `dependency` trees with universal tags, from the CoNLL-U files in the
// folder "trees" of $SYNTAGMA_BENCH. A matrix is left in that folder under its benchmark's name.
#include <benchmark/benchmark.h>

#include <fstream>

#include "folders.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/kernels/kernel.hpp"
#include "syntagma/syntax/edit_distance.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

void for_each_tree(const TreeSink& sink) {
  for (const auto& file : std::filesystem::directory_iterator(exchange_folder().value() / "trees"))
    read_tree_file(file, {.projection = Projection::dependency, .universal_tags = true}, sink);
}

void measure(benchmark::State& state, const char* name, const std::function<MatrixD(Trees)>& work) {
  use_one_blas_thread();
  std::vector<Tree> trees;
  for_each_tree([&](Tree tree, std::string_view) { trees.push_back(std::move(tree)); });
  MatrixD result;
  for (auto _ : state) result = work(trees);
  const auto bytes = std::as_bytes(result.values());
  std::ofstream(exchange_folder().value() / name, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

void wl(benchmark::State& state) {
  measure(state, "wl", [](Trees trees) { return make_kernel({"wl"})->gram(trees, trees); });
}

/// From the first half of the trees to the second.
void edits(benchmark::State& state) {
  measure(state, "edits", [](Trees trees) {
    return edit_distances(trees.first(trees.size() / 2), trees.last(trees.size() / 2));
  });
}

/// Makes each tree, and keeps none.
void reading(benchmark::State& state) {
  double nodes = 0;
  for (auto _ : state)
    for_each_tree([&](const Tree& tree, std::string_view) { nodes += tree.size(); });
  state.counters["nodes"] = nodes;
}

BENCHMARK(wl)->Iterations(1);
BENCHMARK(edits)->Iterations(1);
BENCHMARK(reading)->Iterations(1);

}  // namespace
}  // namespace syntagma
