// For compare/trees.py: one kernel on the file of trees "trees" in the folder $SYNTAGMA_BENCH, with
// the word vectors "vectors" if they are there. Each benchmark starts from trees in memory, and
// leaves its matrix in the folder under its own name.
#include <benchmark/benchmark.h>
#include <dlfcn.h>

#include <cmath>
#include <cstdlib>
#include <fstream>

#include "folders.hpp"
#include "kernels/products.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/formats/word_vectors.hpp"
#include "syntagma/kernels/kernel.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

std::string environment(const std::string& name) {
  const char* const value = std::getenv(name.c_str());
  if (value == nullptr) throw std::runtime_error("set " + name);
  return value;
}

std::filesystem::path folder() { return exchange_folder().value(); }

std::vector<Tree> given_trees() { return read_tree_file(folder() / "trees", {.raw_labels = true}); }

std::unique_ptr<TreeKernel> given_kernel() {
  use_one_blas_thread();
  const auto vectors = folder() / "vectors";
  return make_kernel(
      {.kind = environment("SYNTAGMA_KERNEL"),
       .as_kelp = std::getenv("SYNTAGMA_AS_KELP") != nullptr},
      exists(vectors) ? std::make_shared<Space>(read_word_vectors(vectors)) : nullptr);
}

/// Of the whole process, in bytes. getrusage() would count the parent's too.
double peak_memory() {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != "VmHWM:") continue;
  double kibibytes = 0;
  status >> kibibytes;
  return 1024 * kibibytes;
}

template <class Work>
void measure(benchmark::State& state, const char* name, const Work& work) {
  decltype(work()) result;
  for (auto _ : state) result = work();
  state.counters["peak"] = peak_memory();
  const auto bytes = std::as_bytes(result.values());
  std::ofstream(folder() / name, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

void gram(benchmark::State& state) {
  const auto trees = given_trees();
  const auto kernel = given_kernel();
  measure(state, "gram", [&] { return kernel->gram(trees, trees); });
}

void features(benchmark::State& state) {
  const auto trees = given_trees();
  const auto kernel = given_kernel();
  measure(state, "features", [&] { return kernel->features(trees); });
}

/// The lower triangle of the dense trees times their transpose.
void dense(benchmark::State& state) {
  const auto trees = given_trees();
  const auto kernel = given_kernel();
  measure(state, "dense", [&] {
    const Matrix rows = kernel->features(trees);
    const std::clock_t start = std::clock();
    Matrix lower(rows.rows(), rows.rows());
    add_self_product(lower, rows);
    state.counters["product"] = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    return lower;
  });
}

/// SVM-light-TK's subset-tree kernel, by the innermost functions of its shared library.
class SvmLightTk {
 public:
  /// As the library lays out a tree with its sorted productions.
  struct Parse {
    double norm = 1;
    void *root = nullptr, *productions = nullptr;
    short count = 0;
  };

  explicit SvmLightTk(const std::string& path) : library_(dlopen(path.c_str(), RTLD_NOW)) {
    if (library_ == nullptr) throw std::runtime_error(dlerror());
    *find<double>("LAMBDA") = KernelSettings().lambda;
    *find<double>("SIGMA") = 1;
    *find<short>("TKGENERALITY") = 1;
    match_ = find<Match>("determine_sub_lists");
    sum_ = find<Sum>("evaluate_SST_ST");
  }

  Parse parse(std::string brackets) const {
    Parse parse{.root = find<void*(char*)>("loadTreeInMemory")(brackets.data())};
    find<void(Parse*)>("extractOrderedListofTreeNodes")(&parse);
    return parse;
  }

  double operator()(Parse& a, Parse& b) {
    int count = 0;
    match_(&a, &b, pairs_.data(), &count);
    return sum_(pairs_.data(), count);
  }

 private:
  using Match = void(Parse*, Parse*, void*, int*);
  using Sum = double(void*, int);
  static constexpr std::size_t kMostPairs = 50001;

  template <class T>
  T* find(const char* name) const {
    void* const symbol = dlsym(library_, name);
    if (symbol == nullptr) throw std::runtime_error(dlerror());
    return reinterpret_cast<T*>(symbol);
  }

  void* library_;
  Match* match_;
  Sum* sum_;
  std::vector<void*> pairs_ = std::vector<void*>(2 * kMostPairs);
};

/// The lower triangle, row after row.
void svmlight(benchmark::State& state) {
  SvmLightTk kernel(environment("SYNTAGMA_PEER"));
  std::vector<SvmLightTk::Parse> parses;
  for (const Tree& tree : given_trees()) parses.push_back(kernel.parse(to_brackets(tree)));
  measure(state, "svmlight", [&] {
    std::vector<double> scales;
    for (auto& parse : parses) scales.push_back(1 / std::sqrt(kernel(parse, parse)));
    MatrixD lower(1, parses.size() * (parses.size() + 1) / 2);
    double* cell = lower.data();
    for (std::size_t i = 0; i < parses.size(); ++i) {
      for (std::size_t j = 0; j <= i; ++j) {
        *cell++ = kernel(parses[i], parses[j]) * scales[i] * scales[j];
      }
    }
    return lower;
  });
}

BENCHMARK(gram)->Iterations(1);
BENCHMARK(features)->Iterations(1);
BENCHMARK(dense)->Iterations(1);
BENCHMARK(svmlight)->Iterations(1);

}  // namespace
}  // namespace syntagma
