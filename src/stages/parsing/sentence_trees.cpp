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
#include "syntagma/syntax/brackets.hpp"

namespace syntagma {

const Key<std::string> kKernelTree{"kernel.tree", "",
                                   "Which of an example's own trees is read: its column, KeLP's "
                                   "name for it, or its number from 1."};

namespace {

const OwnTree& chosen_tree(std::span<const OwnTree> trees, const std::string& name,
                           const Location& where) {
  Texts choices;
  for (const OwnTree& tree : trees) {
    const std::string number = std::to_string(choices.size() + 1);
    if (name.empty() || name == tree.name || name == number) return tree;
    choices.push_back(tree.name.empty() ? number : tree.name);
  }
  throw InputError(where, fmt::format("this example has no tree \"{}\"", name),
                   suggest(name, choices));
}

class SentenceTreeStage : public Stage {
 public:
  static constexpr std::string_view kName = "sentence-trees";
  static constexpr int kVersion = 2;

  SentenceTreeStage(Planner& planner, const Shared<SplitTexts>& texts,
                    const std::vector<Source>& files)
      : texts_(texts),
        files_(files),
        settings_(split_tree_settings(planner, *texts)),
        parsed_(files.empty() && texts->trees.empty() ? &plan_parses(planner, texts) : nullptr) {}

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
    std::vector<std::filesystem::path> paths;
    for (const Source& file : files_) paths.push_back(file.path);
    return given_parses(*texts_, paths, settings_);
  }

  Shared<SplitTexts> texts_;
  std::vector<Source> files_;
  TreeSettings settings_;
  const Stage* parsed_;
  mutable std::once_flag counted_;  ///< every later stage's estimate asks for the words
  mutable double words_ = 0;
};

}  // namespace

std::vector<Parse> given_parses(const SplitTexts& texts,
                                std::span<const std::filesystem::path> files,
                                const TreeSettings& settings) {
  std::vector<Parse> parses;
  for (const auto& file : files)
    std::ranges::move(read_parses(file, settings), std::back_inserter(parses));
  if (!files.empty() && !texts.has_texts) {
    throw InputError({files.front()},
                     "the examples have trees and no texts, so they take no parses",
                     "leave the parses out");
  }
  if (files.empty() && settings.needs_dependencies()) {
    throw InputError({texts.rows.front().file},
                     "the settings ask for dependencies, and these examples have brackets",
                     "leave the projection and the parse at their defaults");
  }
  for (std::size_t i = 0; files.empty() && i < texts.all.size(); ++i) {
    const Location& row = texts.rows[i];
    Tree tree =
        parse_brackets(chosen_tree(texts.trees[i], settings.view, row).brackets, settings, row);
    const bool failed = tree.empty() && !texts.has_texts;
    parses.push_back({.tree = std::move(tree), .where = row, .failures = failed ? 1U : 0U});
  }
  if (texts.has_texts) {
    match_parses(parses, std::vector<std::string_view>(texts.all.begin(), texts.all.end()),
                 files.empty() ? texts.rows.front().file : files.back().native(),
                 files.empty() ? std::span<const Location>() : texts.rows);
  }
  return parses;
}

TreeSettings split_tree_settings(Planner& planner, const SplitTexts& texts) {
  TreeSettings settings = tree_settings(planner);
  settings.view = planner.get(kKernelTree);
  settings.raw_labels = settings.raw_labels || texts.raw_trees;
  return settings;
}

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
         {plan_training_split(planner, *benchmark), plan_dev_split(planner, *benchmark),
          plan_test_split(planner, *benchmark)}) {
      if (split) wanted.texts.push_back(&plan_split_trees(planner, *split));
    }
  }
  return plan_word_space(planner, wanted);
}

}  // namespace syntagma
