#include "stages/verbs/word_matrices.hpp"

#include <cmath>

#include "engine/task_runs.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "stages/verbs/verb_index.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "verbs/centring.hpp"
#include "verbs/word_matrices.hpp"

namespace syntagma {
namespace {

const Key<std::string> kPhrasesAdjectives{
    "phrases.adjectives",
    "add",
    "An adjective is added to its noun, or is a matrix that is learned from the corpus.",
    {.choices = [] {
      return Texts{"add", "full", "low-rank"};
    }}};
const Key<std::string> kPhrasesIntransitives{
    "phrases.intransitives",
    "typical",
    "For cp, full and plf: a verb without an object takes its typical one, or is a learned matrix.",
    {.choices = [] {
      return Texts{"typical", "full", "low-rank"};
    }}};
const Key<std::size_t> kPhrasesRank{
    "phrases.rank", 20, "Of a low-rank matrix.", {.min = 1, .max = 4096}};
const Key<double> kPhrasesPenalty{"phrases.penalty",
                                  0,
                                  "Ridge penalty of a matrix; 0 chooses one for each word.",
                                  {.min = 0, .max = 1e6}};

const std::string& matrix_kind(Planner& planner, TripleForm form) {
  return planner.get(form == TripleForm::adjective ? kPhrasesAdjectives : kPhrasesIntransitives);
}

class AdjectiveStage : public Stage {
 public:
  static constexpr std::string_view kName = "adjectives";
  static constexpr int kVersion = 1;

  AdjectiveStage(Planner& planner, TripleForm form, const Stage& words, const Stage& pairs,
                 const Stage& targets)
      : words_(words),
        pairs_(pairs),
        targets_(targets),
        rank_(matrix_kind(planner, form) == "low-rank" ? planner.get(kPhrasesRank) : 0),
        fit_{.penalty = planner.get(kPhrasesPenalty),
             .linear_terms = planner.get(kVerbsLinearTerms)},
        count_power_(planner.get(kVerbsCountPower)),
        held_out_(planner.get(kVerbsHeldOut)),
        centred_(form == TripleForm::intransitive && planner.get(kVerbsCenterTargets)) {}

  // A task is a run of words, args = {first, end}.
  std::vector<Task> plan(std::size_t) const override {
    const auto pairs = load_triples(pairs_.artifact());
    std::vector<double> seconds;
    for (std::uint32_t w = 0; w < pairs->verbs(); ++w)
      seconds.push_back(seconds_for(static_cast<double>(pairs->rows_of(w).size())));
    return runs_of(seconds, kTaskSeconds);
  }

  void run(const Task& task, H5Writer& part) const override {
    const auto pairs = load_triples(pairs_.artifact());
    const auto words = load_space(words_.artifact());
    const TripleTargets targets =
        load_pair_targets(targets_.artifact(), words_.artifact(), *pairs,
                          pairs->starts[task.args[0]], pairs->starts[task.args[1]], centred_);
    const bool adjectives = pairs->form == TripleForm::adjective;
    VerbPartWriter writer(part, task.index);
    for (auto w = static_cast<std::uint32_t>(task.args[0]); w < task.args[1]; ++w) {
      VerbExamples examples = verb_examples(*pairs, hold_out(*pairs, w, held_out_).training, *words,
                                            &targets, count_power_);
      examples.subjects.resize(examples.targets.rows());
      const auto own = words->find(pairs->words[w]);
      if (examples.subjects.empty() || (adjectives && own.empty())) continue;
      const Training training{examples, words->vectors, own, fit_};
      writer.add(pairs->words[w], w, examples.subjects.size(),
                 adjectives ? fit_adjective(training, rank_) : fit_intransitive(training, rank_));
    }
    writer.finish();
  }

  void finish(H5Writer& result) const override {
    const ResultTable index = gather_verb_index(artifact());
    if (index.rows() == 0)
      throw InputError("no word is left to fit a matrix to",
                       "check that its phrases' words have vectors");
    result.write_table("index", index);
  }

  Estimate estimate() const override {
    const Estimate pairs = pairs_.estimate();
    const double each = std::min(pairs.width, pairs.size), words = pairs.size / each;
    const double width = targets_.estimate().width, seconds = words * seconds_for(each);
    const double tasks = std::ceil(seconds / kTaskSeconds);
    const double stored = 4 * width * (rank_ > 0 ? 2 * static_cast<double>(rank_) : each);
    return {.memory =
                loaded_bytes(&words_) + 4 * width * pairs.size / tasks + 12 * each * (each + width),
            .disk = words * stored,
            .seconds = seconds,
            .knob = "phrases.per_word or vectors.dimensions",
            .size = words,
            .tasks = tasks,
            .parts = tasks};
  }

  bool is_model() const override { return true; }

 private:
  static constexpr double kTaskSeconds = 1;
  double seconds_for(double phrases) const {
    return (rank_ > 0 ? 0.02 : 0.002) + 0.1 * std::pow(phrases / 600, 2) * (1 + phrases / 600);
  }

  const Stage &words_, &pairs_, &targets_;
  std::size_t rank_;
  FitSettings fit_;
  double count_power_, held_out_;
  bool centred_;
};

class IntransitiveStage : public AdjectiveStage {
 public:
  static constexpr std::string_view kName = "intransitives";
  using AdjectiveStage::AdjectiveStage;
};

}  // namespace

bool wants_matrices(Planner& planner, TripleForm form) {
  const std::string& kind = matrix_kind(planner, form);
  return kind == "full" || kind == "low-rank";
}

const Stage& plan_word_matrices(Planner& planner, TripleForm form, const Stage& words,
                                const Stage& pairs, const Stage& targets) {
  if (form == TripleForm::adjective)
    return planner.stage<AdjectiveStage>(form, words, pairs, targets);
  return planner.stage<IntransitiveStage>(form, words, pairs, targets);
}

TripleTargets load_pair_targets(const Artifact& targets, const Artifact& words,
                                const TripleSet& pairs, std::uint32_t first, std::uint32_t end,
                                bool centred) {
  if (pairs.form != TripleForm::adjective) return load_targets(targets, first, end, centred);
  TripleTargets loaded = load_targets(targets, first, end, false);
  const H5Reader file = words.result();
  if (loaded.vectors.cols() != file.shape("vectors").at(1)) {
    throw InputError("the vectors of adjectives' phrases have other dimensions than the words'",
                     "give vectors.targets in the words' space");
  }
  if (!file.has("word_mean")) return loaded;
  const auto mean = file.read<float>("word_mean");
  for (std::size_t r = 0; r < loaded.vectors.rows(); ++r)
    to_word_space(loaded.vectors.row(r), mean);
  return loaded;
}

}  // namespace syntagma
