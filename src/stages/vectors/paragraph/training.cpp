#include "stages/vectors/paragraph/training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "stages/corpus/corpus_sizes.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

const Key<std::size_t> kPvEpochs{
    "vectors.epochs", 20, "For pv: passes over the corpus.", {.min = 1, .max = 10'000}};
const Key<double> kPvRate{
    "vectors.rate", 0.025, "For pv: the learning rate at the start.", {.min = 1e-6, .max = 1}};
const Key<double> kPvSample{
    "vectors.sample",
    1e-3,
    "For pv: words above this share of the text are thinned; 0 keeps them all.",
    {.min = 0, .max = 1}};
const Key<bool> kPvHierarchical{"vectors.hierarchical", true,
                                "For pv: train by hierarchical softmax."};
const Key<std::size_t> kPvNegative{
    "vectors.negative",
    0,
    "For pv: noise words for negative sampling, beside or in place of hierarchical softmax.",
    {.max = 100}};
const Key<std::size_t> kPvReplicas{
    "vectors.replicas",
    2,
    "For pv: copies of the model that train at once and are averaged; the most ranks it can use.",
    {.min = 1, .max = 64}};
const Key<std::size_t> kPvRoundTokens{
    "vectors.round_tokens",
    12'000'000,
    "For pv: the most tokens that a replica reads between averages, which are also checkpoints.",
    {.min = 1000, .max = 1e12}};

constexpr std::size_t kWord2vecMinCount = 5;

bool is_averaging(std::size_t round) { return round % 2 == 1; }

}  // namespace

PvTrainingStage::PvTrainingStage(Planner& planner, const Stage& corpus, const Stage* triples)
    : corpus_(corpus),
      triples_(triples),
      options_{.dimensions = planner.get(kVectorDimensions),
               .sample = planner.get(kPvSample),
               .hierarchical = planner.get(kPvHierarchical),
               .negative = planner.get(kPvNegative)},
      replicas_{.replicas = planner.get(kPvReplicas),
                .epochs = planner.get(kPvEpochs),
                .round_tokens = planner.get(kPvRoundTokens),
                .rate = planner.get(kPvRate),
                .seed = planner.get(kVectorSeed)},
      min_count_(planner.get(kVectorMinCount)) {
  if (const std::size_t window = planner.get(kVectorWindow)) options_.window = window;
  if (min_count_ == 0) min_count_ = kWord2vecMinCount;
  if (!options_.hierarchical && options_.negative == 0) {
    throw InputError(planner.where(kPvHierarchical),
                     "paragraph vectors have nothing to train without hierarchical softmax",
                     "set vectors.negative, to 5 for example");
  }
}

PvLexicon PvTrainingStage::lexicon() const {
  PvLexicon lexicon = choose_pv_words(*load_vocabulary(corpus_.artifact()), min_count_);
  if (lexicon.ids.size() < 2) {
    throw InputError(fmt::format("fewer than two words of the corpus occur {} times", min_count_),
                     "lower vectors.min_count, or give more text");
  }
  return lexicon;
}

PvTrainer PvTrainingStage::trainer(const PvLexicon& lexicon) const {
  return {lexicon.counts, triples_ ? load_triples(triples_->artifact())->rows.size() : 0, options_};
}

std::vector<TrainingRound> PvTrainingStage::schedule() const {
  return schedule_rounds(load_corpus_summary(corpus_.artifact()).partition_tokens, replicas_);
}

ReplicaExchange PvTrainingStage::exchange() const {
  const auto rows = cached_on_rank(artifact(), "rows", [&] { return trainer(lexicon()).rows(); });
  return {artifact(), *rows, options_.dimensions};
}

std::vector<Task> PvTrainingStage::plan(std::size_t round) const {
  return std::vector<Task>(is_averaging(round) ? exchange().slices() : replicas_.replicas);
}

PvText PvTrainingStage::load_text(const TextSlice& slice, const PvLexicon& lexicon) const {
  const Sentences sentences = load_sentences(corpus_.artifact(), slice.partition);
  std::vector<ParagraphUse> uses;
  if (triples_) {
    for (const ChosenOccurrence& use :
         load_chosen_occurrences(triples_->artifact(), corpus_.artifact(), slice.partition)) {
      uses.push_back({sentences.starts[use.sentence] + use.verb_position, use.row});
    }
  }
  return make_pv_text(sentences, uses, lexicon, slice.begin, slice.end);
}

PvWeights PvTrainingStage::average(std::size_t round) const {
  const ReplicaExchange files = exchange();
  PvWeights weights(files.first_row(files.slices()), options_.dimensions);
  for (std::size_t slice = 0; slice < files.slices(); ++slice) {
    const Matrix rows = files.read_average(round, slice);
    for (std::size_t r = 0; r < rows.rows(); ++r)
      std::ranges::copy(rows.row(r), weights.matrix().row(files.first_row(slice) + r).begin());
  }
  return weights;
}

void PvTrainingStage::run(const Task& task, H5Writer& part) const {
  if (is_averaging(task.round))
    return exchange().write_average(part, task.round - 1, replicas_.replicas, task.index);
  const PvLexicon words = lexicon();
  const PvTrainer model = trainer(words);
  PvWeights weights =
      task.round == 0 ? model.initial_weights(replicas_.seed) : average(task.round - 1);
  const std::size_t turn = task.round / 2;
  Random random(replicas_.seed, "pv-train", combine(turn, task.index));
  const std::vector<TextSlice> slices = schedule()[turn][task.index];
  for (const TextSlice& slice : slices) {
    model.train(weights, load_text(slice, words), slice.rate, random);
  }
  exchange().write_replica(part, weights, task.round == 0 && task.index == 0);
}

void PvTrainingStage::finish(H5Writer& result) const {
  const ReplicaExchange files = exchange();
  result.create_array<float>("weights", {files.first_row(files.slices()), options_.dimensions});
  for (std::size_t slice = 0, last = rounds() - 1; slice < files.slices(); ++slice)
    result.write_block("weights", files.first_row(slice), 0, files.read_average(last, slice));
}

Estimate PvTrainingStage::estimate() const {
  constexpr double kPathLength = 12, kMultiplicationsPerSecond = 1e10;
  const double tokens = corpus_.estimate().size;
  const double words = frequent_word_count(tokens, min_count_);
  const double rows = words * (1 + (options_.hierarchical ? 1 : 0) + (options_.negative ? 1 : 0)) +
                      (triples_ ? triples_->estimate().size : 0);
  const double bytes = rows * static_cast<double>(options_.dimensions * sizeof(float));
  const double outputs = (options_.hierarchical ? kPathLength : 0) +
                         static_cast<double>(options_.negative ? options_.negative + 1 : 0);
  const auto per_output = static_cast<double>(3 * options_.window * options_.dimensions);
  return {.memory = 1.1 * bytes + vocabulary_bytes(tokens) + 8 * std::min(tokens, 1e6),
          .disk = bytes * static_cast<double>(replicas_.replicas + 2),
          .seconds = tokens * static_cast<double>(replicas_.epochs) * outputs * per_output /
                     kMultiplicationsPerSecond,
          .knob = std::string(kVectorDimensions.name),
          .size = words,
          .width = static_cast<double>(options_.dimensions),
          .tasks = static_cast<double>(replicas_.replicas)};
}

}  // namespace syntagma
