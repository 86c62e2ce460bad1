// The word vectors of `vectors.method = "pv"`, cut from the trained weights.
#include <algorithm>
#include <map>

#include "stages/vectors/paragraph/training.hpp"
#include "stages/vectors/row_scaling.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "stages/vectors/space_uses.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/space_builder.hpp"
#include "syntagma/stages/corpus/corpus.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

/// More neighbours than this hardly change an inferred vector.
constexpr std::size_t kMostNeighbours = 500;

/// A wanted word that was too rare to train is inferred from its neighbours afterwards. So the
/// training does not depend on the benchmarks' words. The tasks find those neighbours.
class PvWordStage : public Stage {
 public:
  static constexpr std::string_view kName = "word-vectors";
  static constexpr int kVersion = 1;

  PvWordStage(Planner& planner, const PvTrainingStage& training, const WantedWords& wanted)
      : training_(training), wanted_(wanted), scaling_(planner) {
    planner.add_to_digest(training.corpus());
    if (is_for_trees(wanted)) planner.add_to_digest(std::string_view("trees"));
  }

  std::vector<Task> plan(std::size_t) const override {
    return rare_words().empty() ? std::vector<Task>() : partition_tasks(corpus());
  }

  void run(const Task& task, H5Writer& part) const override {
    const std::vector<WordId> rare = rare_words();
    const PvLexicon lexicon = training_.lexicon();
    std::vector<std::uint32_t> found;
    for (std::size_t partition = task.args[0]; partition < task.args[1]; ++partition) {
      const Sentences sentences = load_sentences(corpus(), partition);
      for (std::size_t s = 0; s < sentences.size(); ++s) {
        const auto sentence = sentences[s];
        for (std::size_t at = 0; at < sentence.size(); ++at) {
          if (sentence[at] < rare.front() || !std::ranges::binary_search(rare, sentence[at]))
            continue;
          for (const auto near : neighbours_at(sentence, at, lexicon, training_.options().window)) {
            found.insert(found.end(), {sentence[at], near.word, near.distance});
          }
        }
      }
    }
    part.write("neighbours", found, {found.size() / 3, 3});
  }

  void finish(H5Writer& result) const override {
    const auto vocabulary = load_vocabulary(corpus());
    const PvLexicon lexicon = training_.lexicon();
    const Matrix weights = training_.artifact().result().read_matrix("weights");
    const auto inferred = infer_rare_words(lexicon, weights);

    SpaceBuilder words(weights.cols());
    for (std::size_t row = 0; row < lexicon.ids.size(); ++row) {
      words.add(vocabulary->words[lexicon.ids[row]], weights.row(row));
    }
    for (const auto& [key, id] : wanted_in(*vocabulary, wanted_)) {
      if (lexicon.row_of(id) != PvText::kNoRow) words.add(key, weights.row(lexicon.row_of(id)));
      if (!inferred.contains(id)) continue;
      // Thinning may have left it no neighbour, and a kernel would take its zeros for a vector.
      const auto& vector = inferred.at(id);
      if (!is_for_trees(wanted_) || dot(vector, vector) != 0) words.add(key, vector);
    }
    Space space = std::move(words).finish();
    scaling_.apply(space.vectors, lexicon.ids.size());
    write_space(result, space);
  }

  Lifetime lifetime(std::size_t) const override { return Lifetime::stage; }

  Estimate estimate() const override {
    const Estimate weights = training_.estimate();
    return space_estimate(std::max(weights.size, expected_words(wanted_, training_.corpus())),
                          weights.width, 1.5, weights.memory);
  }

 private:
  const Artifact& corpus() const { return training_.corpus().artifact(); }

  /// Sorted.
  std::vector<WordId> rare_words() const {
    const auto vocabulary = load_vocabulary(corpus());
    std::vector<WordId> rare;
    for (const auto& [key, id] : wanted_in(*vocabulary, wanted_)) {
      if (vocabulary->counts[id] < training_.min_count()) rare.push_back(id);
    }
    std::ranges::sort(rare);
    return rare;
  }

  std::map<WordId, std::vector<float>> infer_rare_words(const PvLexicon& lexicon,
                                                        const Matrix& weights) const {
    std::map<WordId, std::vector<Neighbour>> neighbours;
    for (std::size_t p = 0, parts = artifact().parts(); p < parts; ++p) {
      const auto found = artifact().part(p).read<std::uint32_t>("neighbours");
      for (std::size_t i = 0; i < found.size(); i += 3) {
        auto& around = neighbours[found[i]];
        if (around.size() < kMostNeighbours) around.push_back({found[i + 1], found[i + 2]});
      }
    }
    const PvTrainer trainer = training_.trainer(lexicon);
    const ReplicaOptions& options = training_.replica_options();
    std::map<WordId, std::vector<float>> vectors;
    for (const auto& [id, around] : neighbours) {
      Random random(options.seed, "pv-infer", id);
      vectors[id] = trainer.infer(weights, around, options.epochs, {options.rate, 0}, random);
    }
    return vectors;
  }

  const PvTrainingStage& training_;
  WantedWords wanted_;
  RowScaling scaling_;
};

}  // namespace

const Stage& plan_pv_words(Planner& planner, const WantedWords& wanted) {
  const Stage& corpus = plan_word_corpus(planner);
  // Words and triples are one training, unless the words have a corpus of their own.
  const Stage* triples =
      wanted.triples && &corpus == &plan_corpus(planner) ? wanted.triples : nullptr;
  return plan_space_for<PvWordStage>(planner, wanted.use,
                                     planner.stage<PvTrainingStage>(corpus, triples), wanted);
}

}  // namespace syntagma
