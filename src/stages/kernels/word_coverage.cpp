// The stage "word-coverage": how many of the trees' words have a vector.
#include <algorithm>

#include "stages/kernels/needs.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

class WordCoverageStage : public Stage {
 public:
  static constexpr std::string_view kName = "word-coverage";
  static constexpr int kVersion = 1;
  static constexpr std::size_t kAtOnce = 4096;

  WordCoverageStage(Planner&, std::string benchmark, const Stage& source, const Stage& words)
      : benchmark_(std::move(benchmark)), source_(source), words_(words) {}

  void finish(H5Writer& result) const override {
    const auto space = load_space(words_.artifact());
    Integers counts(2), missing(2);
    for (std::size_t first = 0, size = source_.size(); first < size; first += kAtOnce) {
      for (const Tree& tree : source_.load(first, std::min(kAtOnce, size - first))) {
        for (const TreeWord& word : tree.words()) {
          const std::size_t row = is_content_word(word.key) ? 0 : 1;
          ++counts[row];
          missing[row] +=
              std::ranges::all_of(space->find(word.key), [](float x) { return x == 0; });
        }
      }
    }
    result.write_table("tables/word_coverage", ResultTable()
                                                   .add("benchmark", Texts(2, benchmark_))
                                                   .add("words", Texts{"content", "other"})
                                                   .add("tokens", counts)
                                                   .add("without_vector", missing));
  }

  Estimate estimate() const override {
    return {.memory = loaded_bytes(&words_) + TreeCounts::of(source_).block(kAtOnce).bytes()};
  }

 private:
  std::string benchmark_;
  TreeSlice source_;
  const Stage& words_;
};

}  // namespace

const Stage& plan_word_coverage(Planner& planner, const std::string& benchmark, const Stage& source,
                                const Stage& words) {
  return planner.stage<WordCoverageStage>(benchmark, source, words);
}

}  // namespace syntagma
