// A benchmark's keys and files, to its training, development and test sets.
#include <fmt/core.h>

#include <algorithm>

#include "job/choices.hpp"
#include "syntagma/learn/task_scores.hpp"
#include "syntagma/stages/encoding/encoder.hpp"
#include "syntagma/stages/parsing/sentences.hpp"

namespace syntagma {
namespace {

const Key<Paths> kTrainGold{
    "benchmark.train_gold",
    {},
    "STS scores, a file for each of `train`; by default the STS.gs file beside it."};
const Key<Paths> kTestGold{"benchmark.test_gold", {}, "The same for `test`."};
const Key<Paths> kTrainParses{
    "benchmark.train_parses",
    {},
    "Ready-made parses of `train`, one for each text in order; without them [parser] runs."};
const Key<Paths> kTestParses{"benchmark.test_parses", {}, "The same for `test`."};
const Key<Paths> kBenchmarkDev{
    "benchmark.dev", {}, "The items on which [tune] and `--run best` choose, in place of folds."};
const Key<Paths> kDevGold{"benchmark.dev_gold", {}, "As `train_gold`, for `dev`."};
const Key<Paths> kDevParses{"benchmark.dev_parses", {}, "As `train_parses`, for `dev`."};
const Key<Paths> kTrainFeatures{"benchmark.train_features",
                                {},
                                "A .npy or LIBSVM file with a row for each example of `train`."};
const Key<Paths> kDevFeatures{"benchmark.dev_features", {}, "As `train_features`, for `dev`."};
const Key<Paths> kTestFeatures{"benchmark.test_features", {}, "As `train_features`, for `test`."};
const Key<Texts> kBenchmarkFeatures{"benchmark.features", {}, "A table's columns of numbers."};
const Key<Texts> kBenchmarkTrees{
    "benchmark.trees", {}, "A table's columns of brackets, if an example has several trees."};
const Key<std::string> kBenchmarkGroups{"benchmark.groups",
                                        "mixed",
                                        "A ranking is scored on the groups with a right and a "
                                        "wrong answer, those with a right one, or all.",
                                        {.choices = [] {
                                          return Texts{"mixed", "answered", "all"};
                                        }}};
const Key<std::string> kBenchmarkLabels{"benchmark.labels",
                                        "coarse",
                                        "RTE's two classes or three, and TREC's six or fifty.",
                                        {.choices = [] {
                                          return Texts{"coarse", "fine"};
                                        }}};
const Key<bool> kBenchmarkOptional{
    "benchmark.optional", false,
    "Skip this sentence benchmark, with a notice, if its test set is missing."};

/// The keys of one set of a benchmark.
struct SplitKeys {
  const Key<Paths>&files, &gold, &parses, &vectors, &features;
};

DatasetOptions dataset_options(Planner& planner, const Benchmark& benchmark) {
  DatasetOptions options{
      .format = planner.get(benchmark, kBenchmarkFormat),
      .text = {planner.get(benchmark, kBenchmarkEncoding), planner.get(kLanguage) == "en"},
      .fine_labels = planner.get(benchmark, kBenchmarkLabels) == "fine",
      .columns = planner.get(benchmark, kBenchmarkColumns),
      .features = planner.get(benchmark, kBenchmarkFeatures),
      .trees = planner.get(benchmark, kBenchmarkTrees)};
  if (const std::string& name = planner.get(benchmark, kBenchmarkTask); !name.empty()) {
    const TaskKind& task = find_task(name);
    options.regression = !task.has_classes();
    options.labelled = task.labels != TaskKind::Labels::none;
    options.ranking = task.ranks();
  }
  return options;
}

std::uint64_t options_digest(const DatasetOptions& options) {
  std::uint64_t hash = hash_bytes(
      fmt::format("{} {} {} {} {} {} {}", options.format, options.text.encoding,
                  options.text.english, options.regression ? int{*options.regression} : 2,
                  options.fine_labels, options.labelled, to_toml(Value(options.columns))));
  for (const std::string& name : options.features) hash = hash_bytes("feature " + name, hash);
  for (const std::string& name : options.trees) hash = hash_bytes("tree " + name, hash);
  return options.ranking ? hash_bytes("ranking", hash) : hash;
}

std::optional<DataSplit> plan_split(Planner& planner, const Benchmark& benchmark,
                                    const SplitKeys& keys) {
  const auto& [key, gold_key, parses_key, vectors_key, features_key] = keys;
  const auto& files = planner.files(benchmark, key).files;
  for (const Key<Paths>* other : {&parses_key, &features_key}) {
    if (!files.empty() || &key != &kBenchmarkDev || benchmark.settings.find(*other) == nullptr)
      continue;
    throw InputError(benchmark.where,
                     fmt::format("{} is set, and {} is not", other->name, key.name),
                     "name the examples too");
  }
  if (files.empty()) return {};
  DatasetOptions options = dataset_options(planner, benchmark);
  const auto& gold = planner.files(benchmark, gold_key).files;
  if (!gold.empty() && gold.size() != files.size()) {
    throw InputError(benchmark.where,
                     fmt::format("{} has {} files and {} has {}", key.name, files.size(),
                                 gold_key.name, gold.size()),
                     "give one gold file for each input file");
  }
  std::uint64_t inputs = options_digest(options);
  for (std::size_t i = 0; i < files.size(); ++i) {
    inputs = combine(inputs, files[i].content);
    const auto scores = gold.empty() ? sts_gold_beside(files[i].path) : gold[i].path;
    if (options.labelled && !scores.empty()) inputs = combine(inputs, planner.file(scores).content);
  }
  std::vector<std::filesystem::path> features;
  for (const Source& file : planner.files(benchmark, features_key).files) {
    features.push_back(file.path);
    inputs = combine(inputs, file.content);
  }
  const auto groups =
      enum_of<ScoredGroups>(kBenchmarkGroups, planner.get(benchmark, kBenchmarkGroups));
  if (groups != ScoredGroups::mixed) inputs = combine(inputs, static_cast<std::uint64_t>(groups));
  DataSplit split{.parses = planner.files(benchmark, parses_key).files};
  const auto& vectors = planner.files(benchmark, vectors_key).files;
  if (vectors.size() > 1) {
    throw InputError(benchmark.where,
                     fmt::format("{} has {} files", vectors_key.name, vectors.size()),
                     "join them into one");
  }
  if (!vectors.empty()) split.vectors = vectors[0];
  split.data = planner.once("dataset", inputs, [&] {
    Dataset data;
    for (std::size_t i = 0; i < files.size(); ++i) {
      if (!gold.empty()) options.gold = gold[i].path;
      data.append(read_dataset(files[i].path, options));
    }
    add_feature_files(data, features);
    data.scored_groups = groups;
    return data;
  });
  split.texts = planner.once("split-texts", inputs, [&] { return split_texts(*split.data); });
  // Known by content, so that two tasks on the same texts share their trees and Gram matrices.
  split.texts.inputs = split.texts->hash;
  return split;
}

}  // namespace

SplitTexts split_texts(const Dataset& data) {
  SplitTexts texts{.has_texts = data.has_texts, .raw_trees = data.raw_trees};
  for (const Example& example : data.examples) {
    const bool scored = !data.labelled || !example.label.empty();
    for (const auto* text : {&example.a, &example.b}) {
      if (text->empty()) continue;
      if (scored) texts.scored.push_back(texts.all.size());
      texts.all.push_back(*text);
      texts.rows.push_back(example.where);
      texts.hash = combine(texts.hash, hash_bytes(*text, scored ? 1 : 0));
      if (!data.has_trees()) continue;
      for (const auto& [name, brackets] :
           texts.trees.emplace_back(text == &example.a ? example.trees_a : example.trees_b))
        texts.hash = hash_bytes(brackets, hash_bytes(name, texts.hash + (data.raw_trees ? 1 : 0)));
    }
    if (scored && example.entities) {
      texts.entities.push_back({example.a, *example.entities});
      for (const auto& [begin, end] : *example.entities)
        texts.hash = combine(combine(texts.hash, begin), end);
    }
    if (scored && data.labelled && !data.pairs) {
      texts.labels.push_back(example.label);
      texts.hash = combine(texts.hash, hash_bytes(example.label));
    }
  }
  return texts;
}

std::uint64_t DataSplit::digest() const {
  std::uint64_t hash = data.digest();
  for (const Source& file : parses) hash = combine(hash, file.content);
  return vectors ? combine(hash, vectors->content) : hash;
}

std::vector<const Benchmark*> present_benchmarks(Planner& planner) {
  std::vector<const Benchmark*> present;
  for (const Benchmark& benchmark : planner.job().benchmarks) {
    const auto& patterns = benchmark.settings.get(kBenchmarkTest).patterns;
    const auto is_missing = [](const std::string& pattern) { return match_files(pattern).empty(); };
    if (benchmark.settings.get(kBenchmarkOptional) && std::ranges::any_of(patterns, is_missing)) {
      warn(benchmark.where,
           fmt::format("skipping {}: {} is missing", benchmark.settings.get(kBenchmarkName),
                       *std::ranges::find_if(patterns, is_missing)));
    } else {
      present.push_back(&benchmark);
    }
  }
  return present;
}

std::optional<DataSplit> plan_training_split(Planner& planner, const Benchmark& benchmark) {
  return plan_split(planner, benchmark,
                    {kBenchmarkTrain, kTrainGold, kTrainParses, kTrainVectors, kTrainFeatures});
}

std::optional<DataSplit> plan_dev_split(Planner& planner, const Benchmark& benchmark) {
  return plan_split(planner, benchmark,
                    {kBenchmarkDev, kDevGold, kDevParses, kDevVectors, kDevFeatures});
}

std::optional<DataSplit> plan_test_split(Planner& planner, const Benchmark& benchmark) {
  return plan_split(planner, benchmark,
                    {kBenchmarkTest, kTestGold, kTestParses, kTestVectors, kTestFeatures});
}

}  // namespace syntagma
