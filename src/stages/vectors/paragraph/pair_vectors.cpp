// Paragraph vectors of pairs. Each predicts the other words of its sentences, as a triple's does,
// but is inferred after the training, which it therefore does not change.
#include <algorithm>

#include "stages/corpus/pairs.hpp"
#include "stages/vectors/paragraph/training.hpp"
#include "stages/vectors/phrase_spaces.hpp"
#include "stages/vectors/row_scaling.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "store/slices.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kPairsInTask = 4096, kMostPredictedWords = 500;

/// The first round gathers the words to predict, and the second infers a run of pairs in each task.
class PvPairStage : public Stage {
 public:
  static constexpr std::string_view kName = "pair-vectors";
  static constexpr int kVersion = 1;

  PvPairStage(Planner& planner, const PvTrainingStage& training, const Stage& pairs,
              const Stage* centred_as)
      : training_(training),
        corpus_(plan_pair_corpus(planner)),
        pairs_(pairs),
        triples_(centred_as),
        scaling_(planner) {
    planner.add_to_digest(training.corpus());
  }

  std::size_t rounds() const override { return 2; }
  Lifetime lifetime(std::size_t) const override { return Lifetime::stage; }

  std::vector<Task> plan(std::size_t round) const override {
    return round == 0 ? partition_tasks(corpus_.artifact()) : std::vector<Task>(runs());
  }

  void run(const Task& task, H5Writer& part) const override {
    if (task.round == 0) return gather_words(task, part);
    part.write_matrix("rows", infer(task.index));
  }

  void finish(H5Writer& result) const override {
    const std::size_t words = training_.lexicon().ids.size(),
                      width = training_.options().dimensions;
    const std::size_t fitted =
        triples_ != nullptr ? load_triples(triples_->artifact())->rows.size() : words;
    auto values = training_.artifact().result().read_slab<float>(
        "weights", {triples_ != nullptr ? words : 0, 0}, {fitted, width});
    for (std::size_t p = 0; p < runs(); ++p) {
      const auto rows = artifact().part(p, 1).read<float>("rows");
      values.insert(values.end(), rows.begin(), rows.end());
    }
    scaling_.apply({values.data(), fitted + size(), width, width}, fitted);
    values.erase(values.begin(), values.begin() + static_cast<std::ptrdiff_t>(fitted * width));
    write_space(result, {load_triples(pairs_.artifact())->labels(),
                         Matrix(size(), width, std::move(values))});
  }

  Estimate estimate() const override {
    const Estimate weights = training_.estimate();
    const double pairs = pairs_.estimate().size;
    Estimate estimate = space_estimate(pairs, weights.width, 1.5, weights.memory);
    estimate.seconds +=
        pairs * weights.width * static_cast<double>(training_.replica_options().epochs) / 3e6;
    return estimate;
  }

 private:
  std::size_t size() const { return load_triples(pairs_.artifact())->rows.size(); }
  std::size_t runs() const { return (size() + kPairsInTask - 1) / kPairsInTask; }

  /// Writes a pair's row and a word's in turn, with a slice for each run of pairs.
  void gather_words(const Task& task, H5Writer& part) const {
    const PvLexicon lexicon = training_.lexicon();
    std::vector<std::vector<std::uint32_t>> words(size());
    for (std::size_t partition = task.args[0]; partition < task.args[1]; ++partition) {
      const Sentences sentences = load_sentences(corpus_.artifact(), partition);
      for (const ChosenOccurrence& use :
           load_chosen_occurrences(pairs_.artifact(), corpus_.artifact(), partition)) {
        const auto sentence = sentences[use.sentence];
        for (std::size_t at = 0; at < sentence.size(); ++at) {
          const std::uint32_t word = lexicon.row_of(sentence[at]);
          if (at != use.verb_position && word != PvText::kNoRow &&
              words[use.row].size() < kMostPredictedWords)
            words[use.row].push_back(word);
        }
      }
    }
    std::vector<std::uint32_t> cells;
    std::vector<std::size_t> starts;
    for (std::uint32_t row = 0; row < words.size(); ++row) {
      if (row % kPairsInTask == 0) starts.push_back(cells.size());
      for (const std::uint32_t word : words[row]) cells.insert(cells.end(), {row, word});
    }
    starts.push_back(cells.size());
    write_slices<std::uint32_t>(part, "words", cells, starts);
  }

  Matrix infer(std::size_t run) const {
    const std::size_t first = run * kPairsInTask;
    std::vector<std::vector<Neighbour>> words(std::min(kPairsInTask, size() - first));
    for (std::size_t p = 0, parts = plan(0).size(); p < parts; ++p) {
      const auto cells = SlicedPart(artifact(), {0, p}).read<std::uint32_t>("words", run);
      for (std::size_t c = 0; c < cells.size(); c += 2) {
        std::vector<Neighbour>& own = words[cells[c] - first];
        if (own.size() < kMostPredictedWords) own.push_back({cells[c + 1]});
      }
    }
    const auto weights = cached_on_rank(training_.artifact(), "weights", [&] {
      return training_.artifact().result().read_matrix("weights");
    });
    const PvTrainer trainer = training_.trainer(training_.lexicon());
    const ReplicaOptions& options = training_.replica_options();
    Matrix rows(words.size(), weights->cols());
    for (std::size_t r = 0; r < rows.rows(); ++r) {
      Random random(options.seed, "pv-infer-pair", first + r);
      std::ranges::copy(
          trainer.infer(*weights, words[r], options.epochs, {options.rate, 0}, random),
          rows.row(r).begin());
    }
    return rows;
  }

  const PvTrainingStage& training_;
  const Stage &corpus_, &pairs_;
  const Stage* triples_;  ///< if the pairs are centred as these are, and not as the words
  RowScaling scaling_;
};

}  // namespace

const Stage& plan_pv_pairs(Planner& planner, const PairSource& source) {
  return planner.stage<PvPairStage>(
      planner.stage<PvTrainingStage>(plan_corpus(planner), source.triples), source.pairs,
      source.form == TripleForm::adjective ? nullptr : source.triples);
}

}  // namespace syntagma
