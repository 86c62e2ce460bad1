// From a sentence benchmark to its trees: the stages "parses" and "sentence-trees".
#pragma once

#include "syntagma/datasets/dataset.hpp"
#include "syntagma/engine/planner.hpp"
#include "syntagma/external/parser.hpp"
#include "syntagma/syntax/parses.hpp"
#include "syntagma/syntax/views.hpp"

namespace syntagma {

/// The texts of a dataset, in the order a, b, a, b.
struct SplitTexts {
  Texts all;
  std::vector<std::size_t> scored;  ///< places in `all`
  Texts labels;                     ///< of the scored texts, unless they are pairs
  std::uint64_t hash = 0;
  std::vector<Location> rows;                ///< of each of `all`
  std::vector<MarkedText> entities;          ///< of the scored texts, if they have any
  std::vector<std::vector<OwnTree>> trees;   ///< of each of `all`, if the examples bring any
  bool has_texts = true, raw_trees = false;  ///< as in Dataset
};

SplitTexts split_texts(const Dataset& data);

/// A parse for each text: from `files` if there are any, else from the examples' own trees, of
/// which `settings.view` names one. Throws InputError if they do not fit the texts.
std::vector<Parse> given_parses(const SplitTexts& texts,
                                std::span<const std::filesystem::path> files,
                                const TreeSettings& settings);

/// The training, development or test set of a benchmark.
struct DataSplit {
  Shared<Dataset> data;
  Shared<SplitTexts> texts;
  std::vector<Source> parses;     ///< ready-made; without them [parser] runs
  std::optional<Source> vectors;  ///< of its words, ready-made; without them [encoder] runs

  std::size_t size() const { return texts->scored.size() / texts_per_example(); }
  std::size_t texts_per_example() const { return data->pairs ? 2 : 1; }
  bool needs_parser() const { return parses.empty() && texts->trees.empty(); }
  std::uint64_t digest() const;
};

/// The job's benchmarks, without the optional ones whose files are missing.
std::vector<const Benchmark*> present_benchmarks(Planner& planner);

/// Empty if the benchmark has no such set. The files are read now, and InputError is thrown now.
std::optional<DataSplit> plan_training_split(Planner& planner, const Benchmark& benchmark);
std::optional<DataSplit> plan_dev_split(Planner& planner, const Benchmark& benchmark);
std::optional<DataSplit> plan_test_split(Planner& planner, const Benchmark& benchmark);

/// A tree source (see trees.hpp) with a tree for each scored text. Its result has "words", the keys
/// of the content words, and "failures", the number of flat trees in each text.
const Stage& plan_split_trees(Planner& planner, const DataSplit& split);

/// The same for a stage that reads word vectors: with an encoder, the trees carry their own.
const Stage& plan_split_vectors(Planner& planner, const DataSplit& split);

/// One or the other, as the run's kernel needs.
const Stage& plan_kernel_trees(Planner& planner, const DataSplit& split);

/// The stage "tree-views": a view of `trees`, which are those of `split`. For `whole` it is
/// `trees`.
const Stage& plan_tree_view(Planner& planner, const DataSplit& split, const Stage& trees,
                            TreeView view);

/// Those of [kernel], with `kernel.tree` as their view, and raw labels where the texts ask for
/// them.
TreeSettings split_tree_settings(Planner& planner, const SplitTexts& texts);
extern const Key<std::string> kKernelTree;

/// The word space of [vectors], with rows for the words of all the job's benchmarks.
const Stage& plan_benchmark_words(Planner& planner);

extern const Key<std::string> kParserName;
extern const Key<std::string> kParserModel;
extern const Key<std::vector<std::string>> kParserCommand;
extern const Key<std::size_t> kParserBatch;
extern const Key<std::size_t> kParserPerNode, kParserTimeout;

/// `parser.model`; an absolute path if it names a file or a folder.
std::string parser_model(Planner& planner);

/// The parser of [parser]; its version enters the key of the stage that asks. Throws InputError if
/// the job has none, or it is not installed.
Parser plan_parser(Planner& planner, bool dependencies);

}  // namespace syntagma
