#include "syntagma/stages/verbs/verbs.hpp"

#include <algorithm>
#include <cmath>

#include "engine/task_runs.hpp"
#include "stages/vectors/phrase_spaces.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "stages/verbs/verb_index.hpp"
#include "stages/verbs/verb_losses.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "verbs/needs.hpp"

namespace syntagma {

const Key<double> kVerbsHeldOut{
    "verbs.held_out",
    0,
    "Share of each verb's triples, at most 100, that is not trained on and is scored as the "
    "benchmark `held-out`.",
    {.min = 0, .max = 0.5}};
const Key<double> kVerbsCountPower{
    "verbs.count_power",
    0,
    "A triple weighs its count to this power: 0 weighs all alike, 1 by count.",
    {.min = 0, .max = 2}};
const Key<double> kVerbsLinearTerms{"verbs.linear_terms",
                                    0,
                                    "The root of this is appended to each noun, which gives "
                                    "tensors linear terms and matrices a bias.",
                                    {.min = 0, .max = 100}};
const Key<bool> kVerbsCenterTargets{"verbs.center_targets", false,
                                    "Subtract their mean from the vectors that verbs are fitted "
                                    "to, and scale them to unit length."};

namespace {

Texts verb_choices() { return {"all", "benchmarks"}; }
const Key<std::string> kVerbsTrain{
    "verbs.train",
    "all",
    "Train every verb of [triples], or only those of the benchmarks.",
    {.choices = verb_choices}};
Texts solver_names() { return {"fast", "adadelta"}; }
const Key<std::string> kVerbsSolver{
    "verbs.solver",
    "fast",
    "For `cp` and `full`: ridge regression, or the paper's mini-batch ADADELTA.",
    {.choices = solver_names}};
const Key<std::size_t> kVerbsRank{
    "verbs.rank", 20, "Rank of a CP tensor.", {.min = 1, .max = 4096}};
const Key<double> kVerbsPenalty{
    "verbs.penalty",
    0,
    "Ridge penalty of `fast` and `plf`, for vectors of unit length; 0 chooses one for each verb.",
    {.min = 0, .max = 1e6}};
const Key<std::size_t> kVerbsBatch{
    "verbs.batch", 100, "Triples in a mini-batch of ADADELTA.", {.min = 1}};
const Key<std::size_t> kVerbsEpochs{"verbs.epochs",
                                    500,
                                    "Most epochs of ADADELTA; for `cp`, on each factor.",
                                    {.min = 1, .max = 1e6}};
const Key<double> kVerbsRho{"verbs.rho", 0.95, "ADADELTA's decay.", {.min = 0, .max = 0.9999}};
const Key<double> kVerbsEpsilon{
    "verbs.epsilon", 1e-6, "ADADELTA's ε, which sets its first steps.", {.min = 1e-12, .max = 1}};
const Key<std::size_t> kVerbsSeed{
    "verbs.seed", 1, "Seed of a solver's start, batches and held-out tenth.", {.inherits = "seed"}};

/// Reads only the keys that these models use, so that a sweep over the others collapses.
FitSettings read_fit_settings(Planner& planner, const Join& join) {
  FitSettings fit;
  if (join.any(kHasRank)) fit.rank = planner.get(kVerbsRank);
  if (join.any(kHasSolver) && planner.get(kVerbsSolver) == "adadelta") {
    fit.solver = Solver::adadelta;
    fit.batch = planner.get(kVerbsBatch);
    fit.epochs = planner.get(kVerbsEpochs);
    fit.rho = static_cast<float>(planner.get(kVerbsRho));
    fit.epsilon = static_cast<float>(planner.get(kVerbsEpsilon));
  }
  if (fit.solver == Solver::adadelta || join.any(kHasRank)) fit.seed = planner.get(kVerbsSeed);
  const auto penalised = [&](const ModelShare& share) {
    return share.model->has(kFitsTargets) &&
           (fit.solver == Solver::fast || !share.model->has(kHasSolver));
  };
  if (std::ranges::any_of(join.shares(), penalised)) fit.penalty = planner.get(kVerbsPenalty);
  if (join.any(kFitsTargets)) fit.linear_terms = planner.get(kVerbsLinearTerms);
  return fit;
}

/// There are about so many tasks, for balance, unless they would be so short (in seconds) that a
/// sweep made files faster than verbs, or too long to lose.
constexpr double kVerbTasks = 64, kShortestTask = 0.15, kLongestTask = 15;

double task_seconds(double total) {
  return std::clamp(total / kVerbTasks, kShortestTask, kLongestTask);
}

class VerbStage : public Stage {
 public:
  static constexpr std::string_view kName = "verbs";
  static constexpr int kVersion = 4;

  VerbStage(Planner& planner, const std::string& models, const Stage& words, const Stage& triples)
      : join_(models),
        words_(words),
        triples_(triples),
        targets_(join_.any(kFitsTargets) ? &plan_triple_space(planner, triples) : nullptr),
        fit_(read_fit_settings(planner, join_)),
        count_power_(planner.get(kVerbsCountPower)),
        held_out_(planner.get(kVerbsHeldOut)),
        benchmarks_only_(trains_benchmark_verbs_only(planner)),
        most_fitted_(targets_ != nullptr ? most_targets_per_verb(planner) : SIZE_MAX),
        centred_(targets_ != nullptr && planner.get(kVerbsCenterTargets)) {
    if (const VerbShape known = shape(0); known.nouns > 0)
      require_dimensions(join_, fit_, known, planner.where(kVectorDimensions));
  }

  // A task is a run of verbs, args = {first, end}.
  std::vector<Task> plan(std::size_t) const override {
    const auto triples = load_triples(triples_.artifact());
    const std::uint32_t verbs = benchmarks_only_ ? triples->wanted_verbs : triples->verbs();
    const std::size_t dimensions = words_.artifact().result().shape("vectors").at(1);
    std::vector<double> seconds;
    double total = 0;
    for (std::uint32_t v = 0; v < verbs; ++v) {
      total += seconds.emplace_back(training_seconds(
          join_, fit_, std::min(most_fitted_, triples->rows_of(v).size()), dimensions));
    }
    return runs_of(seconds, task_seconds(total));
  }

  void run(const Task& task, H5Writer& part) const override {
    const auto triples = load_triples(triples_.artifact());
    const auto words = load_space(words_.artifact());
    const TripleTargets targets =
        targets_ != nullptr ? load_targets(targets_->artifact(), triples->starts[task.args[0]],
                                           triples->starts[task.args[1]], centred_)
                            : TripleTargets();
    const std::vector<float> zeros(words->dimensions());
    LossSums losses;
    VerbPartWriter writer(part, task.index);
    for (auto v = static_cast<std::uint32_t>(task.args[0]); v < task.args[1]; ++v) {
      const VerbExamples examples = verb_examples(
          *triples, hold_out(*triples, v, held_out_).training, *words, &targets, count_power_);
      if (targets_ != nullptr ? examples.targets.rows() == 0 : examples.subjects.empty()) continue;
      const std::string_view key = triples->words[v];
      const auto own = words->find(key);
      FitSettings fit = fit_;
      fit.seed = hash_bytes(key, fit_.seed);
      const Verb verb =
          train_verb(join_, {examples, words->vectors, own.empty() ? zeros : own, fit});
      writer.add(key, v, examples.subjects.size(), verb);
      losses.add(verb);
    }
    losses.write(part);
    writer.finish();
  }

  void finish(H5Writer& result) const override {
    const ResultTable index = gather_verb_index(artifact());
    LossSums losses;
    for (std::size_t p = 0, parts = artifact().parts(); p < parts; ++p)
      losses.add(artifact().part(p));
    if (index.rows() == 0) {
      throw InputError(
          "no verb is left to train",
          benchmarks_only_
              ? "check that the corpus has the benchmarks' verbs with a subject and an "
                "object, or set verbs.train = \"all\""
              : "check that the triples' nouns have word vectors");
    }
    result.write_table("index", index);
    const ResultTable means = losses.means(index.rows());
    if (means.rows() > 0) result.write_table("losses", means);
    if (!join_.all(kFitsTargets)) {
      write_verb(result, "background",
                 background_verb(*load_triples(triples_.artifact()), *load_space(words_.artifact()),
                                 count_power_));
    }
    result.set_text("models", join_.text());
    result.set_integer("rank", static_cast<std::int64_t>(fit_.rank));
    const Shape targets =
        targets_ != nullptr ? targets_->artifact().result().shape("vectors") : Shape(2);
    result.set_integer("target_dimensions", static_cast<std::int64_t>(targets.at(1)));
    if (targets_ != nullptr && targets_->artifact().result().has("encoder"))
      result.set_integer("encoder_targets", 1);
    if (centred_) result.set_integer("centred_targets", 1);
  }

  Estimate estimate() const override {
    constexpr double kTypicalTriples = 500, kBenchmarkVerbs = 70, kCommonestVerbShare = 0.1;
    const Estimate triples = triples_.estimate();
    const double all = std::max(1.0, triples.size / kTypicalTriples);
    const double verbs = benchmarks_only_ ? std::min(all, kBenchmarkVerbs) : all;
    const double most = std::min(triples.width > 0 ? triples.width : HUGE_VAL,
                                 std::max(kTypicalTriples, triples.size * kCommonestVerbShare));
    const VerbShape typical = shape(std::min(most, kTypicalTriples));
    const double seconds = verbs * training_seconds(join_, fit_, typical.triples, typical.nouns);
    const double stored = verb_bytes(join_, fit_, typical).stored;
    const double tasks = std::min(verbs, std::ceil(seconds / task_seconds(seconds)));
    const double targets =
        4 * static_cast<double>(typical.targets * typical.triples) * verbs / tasks;
    return {.memory = loaded_bytes(&words_) + targets + 32 * triples.size +
                      verb_bytes(join_, fit_, shape(most)).training,
            .disk = verbs * stored,
            .seconds = seconds,
            .knob = "triples.per_verb or vectors.dimensions",
            .size = verbs,
            .tasks = tasks,
            .parts = tasks};
  }

  bool is_model() const override { return true; }

 private:
  /// As planned; its nouns are 0 if their dimensions are not known yet.
  VerbShape shape(double triples) const {
    return {std::min(most_fitted_, static_cast<std::size_t>(triples)),
            static_cast<std::size_t>(words_.estimate().width),
            targets_ != nullptr ? static_cast<std::size_t>(targets_->estimate().width) : 0,
            fit_.rank};
  }

  Join join_;
  const Stage& words_;
  const Stage& triples_;
  const Stage* targets_;
  FitSettings fit_;
  double count_power_, held_out_;
  bool benchmarks_only_;
  std::size_t most_fitted_;
  bool centred_;
};

}  // namespace

bool trains_benchmark_verbs_only(Planner& planner) {
  return planner.get(kVerbsTrain) == "benchmarks";
}

const Stage& plan_verbs(Planner& planner, const std::string& models, const Stage& words,
                        const Stage& triples) {
  return planner.stage<VerbStage>(models, words, triples);
}

}  // namespace syntagma
