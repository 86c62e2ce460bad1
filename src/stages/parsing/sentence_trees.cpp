// The stage "sentence-trees": a tree for each text of a split, from a parser or from ready parses.
#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <numeric>
#include <set>

#include "stages/kernels/needs.hpp"
#include "stages/parsing/parses.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

class SentenceTreeStage : public Stage {
 public:
  static constexpr std::string_view kName = "sentence-trees";
  static constexpr int kVersion = 2;

  SentenceTreeStage(Planner& planner, const Shared<SplitTexts>& texts,
                    const std::vector<Source>& files)
      : texts_(texts),
        files_(files),
        settings_(tree_settings(planner)),
        parsed_(files.empty() ? &plan_parses(planner, texts) : nullptr) {}

  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(1); }

  void run(const Task&, H5Writer& part) const override {
    auto parses = parsed_ != nullptr ? load_parses(parsed_->artifact(), *texts_, settings_)
                                     : read_ready_made();
    std::vector<Tree> trees;
    std::vector<std::size_t> failures;
    std::set<std::string> words, other_words;
    for (const std::size_t text : texts_->scored) {
      failures.push_back(parses[text].failures);
      for (const TreeWord& word : trees.emplace_back(std::move(parses[text].tree)).words()) {
        (is_content_word(word.key) ? words : other_words).insert(word.key);
      }
    }
    write_trees(part, trees);
    part.write("failures", failures);
    part.write_strings("words", Texts(words.begin(), words.end()));
    part.write_strings("other_words", Texts(other_words.begin(), other_words.end()));
    const auto first = std::ranges::find_if(failures, [](std::size_t count) { return count > 0; });
    if (first == failures.end()) return;
    warn({}, fmt::format(
                 "sentences without a parse, which got flat trees: {}; the first is in \"{:.80}\"",
                 std::accumulate(first, failures.end(), std::size_t{0}),
                 texts_->all[texts_->scored[static_cast<std::size_t>(first - failures.begin())]]));
  }

  void finish(H5Writer& result) const override {
    const H5Reader part = artifact().part(0);
    result.write("failures", part.read<std::size_t>("failures"));
    for (const char* name : {"words", "other_words"})
      result.write_strings(name, part.read_strings(name));
    if (!texts_->labels.empty()) result.write_strings("labels", texts_->labels);
  }

  Estimate estimate() const override {
    std::call_once(counted_, [&] { words_ = count_words(texts_->all); });
    const TreeCounts counts{static_cast<double>(texts_->scored.size()), words_};
    return {.memory = 1.5 * counts.bytes(),
            .disk = kStoredTreeBytesPerWord * counts.words,
            .seconds = counts.words / 5e5,
            .size = counts.trees,
            .parts = 1};
  }

 private:
  std::vector<Parse> read_ready_made() const {
    std::vector<Parse> parses;
    for (const Source& file : files_) {
      std::ranges::move(read_parses(file.path, settings_), std::back_inserter(parses));
    }
    const auto& all = texts_->all;
    match_parses(parses, std::vector<std::string_view>(all.begin(), all.end()), files_.back().path);
    return parses;
  }

  Shared<SplitTexts> texts_;
  std::vector<Source> files_;
  TreeSettings settings_;
  const Stage* parsed_;
  mutable std::once_flag counted_;  ///< every later stage's estimate asks for the words
  mutable double words_ = 0;
};

}  // namespace

const Stage& plan_split_trees(Planner& planner, const DataSplit& split) {
  return planner.stage<SentenceTreeStage>(split.texts, split.parses);
}

const Stage& plan_split_vectors(Planner& planner, const DataSplit& split) {
  const Stage& trees = plan_split_trees(planner, split);
  return vectors_are_contextual(planner) ? plan_encoded_trees(planner, trees, split.vectors)
                                         : trees;
}

const Stage& plan_kernel_trees(Planner& planner, const DataSplit& split) {
  return (kernel_reads_vectors(planner) ? plan_split_vectors : plan_split_trees)(planner, split);
}

const Stage& plan_benchmark_words(Planner& planner) {
  WantedWords wanted;
  for (const Benchmark* benchmark : present_benchmarks(planner)) {
    for (const auto& split :
         {plan_training_split(planner, *benchmark), plan_test_split(planner, *benchmark)}) {
      if (split) wanted.texts.push_back(&plan_split_trees(planner, *split));
    }
  }
  return plan_word_space(planner, wanted);
}

}  // namespace syntagma
