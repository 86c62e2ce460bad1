#include "syntagma/stages/learning/learner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "stages/learning/learner_needs.hpp"
#include "stages/learning/whole_fit.hpp"
#include "syntagma/core/named_rows.hpp"
#include "syntagma/stages/learning/model.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

Texts all_metric_names() {
  StringIndex names;
  for (const TaskKind& task : task_kinds()) {
    for (const Metric& metric : task.metrics) names.intern(metric.name);
  }
  return names.strings();
}

const Key<std::size_t> kLearnerFolds{"learner.folds",
                                     5,
                                     "Folds of the cross-validation for [tune]. If it is set, a "
                                     "run without [tune] is cross-validated too.",
                                     {.min = 2, .max = 1000}};
const Key<bool> kLearnerNested{"learner.nested", false,
                               "Also score [tune] itself, by choosing anew within each fold."};
const Key<std::string> kLearnerMetric{"learner.metric",
                                      "",
                                      "What [tune] maximises; by default the task's first metric.",
                                      {.choices = all_metric_names}};

/// The first of the highest; NaN is lowest.
std::size_t best_candidate(const Numbers& scores) {
  const auto lower = [](double x, double y) { return x < y || (std::isnan(x) && !std::isnan(y)); };
  return static_cast<std::size_t>(std::ranges::max_element(scores, lower) - scores.begin());
}

void refuse_tuning_of_itself(const Sweep& tune) {
  for (const Axis& axis : tune.axes) {
    for (const SettingRef& setting : axis.front()) {
      const AnyKey* key = setting->key;
      if (key != &kLearnerFolds && key != &kLearnerNested && key != &kLearnerMetric) continue;
      throw InputError(setting->where,
                       fmt::format("{} says how to tune, so it cannot be tuned", key->name),
                       "give it one value, or move it to [sweep]");
    }
  }
}

class LearnerStage : public WholeFitStage {
 public:
  static constexpr std::string_view kName = "learner";
  static constexpr int kVersion = 1;

  LearnerStage(Planner& planner, const DataSplit& split, const TaskKind& task, std::size_t folds,
               const std::optional<DataSplit>& dev = {})
      : metric_(&task.metrics.front()) {
    if (!planner.job().candidates.empty()) {
      refuse_tuning_of_itself(planner.job().tune);
      if (folds == 0 && !dev) folds = planner.get(kLearnerFolds);
      nested_ = !dev && planner.get(kLearnerNested);
      if (const std::string& name = planner.get(kLearnerMetric); !name.empty()) {
        const auto found = std::ranges::find(task.metrics, name, &Metric::name);
        if (found == task.metrics.end()) {
          throw InputError(planner.where(kLearnerMetric), name + " does not suit this task",
                           suggest(name, names_of(task.metrics)));
        }
        metric_ = &*found;
      }
    }
    // All candidates meet the same folds.
    division_ = {&task, {}, folds, planner.get(kLearnerSeed)};
    for_each_candidate(planner, [&] {
      const bool parsed = split.needs_parser();
      candidates_.push_back(
          {TrainingSetup(planner, split, task),
           dev          ? &plan_dev_validation(planner, split, *dev, task)
           : folds == 0 ? nullptr
                        : &plan_validation(planner, split, division_, nested_),
           &plan_split_trees(planner, split), split_tree_settings(planner, *split.texts),
           parsed ? planner.get(kParserName) : "", parsed ? parser_model(planner) : ""});
      Candidate& added = candidates_.back();
      if (const Stage* own = compared_trees(*added.training.examples);
          own != nullptr && own != added.trees)
        planner.add_to_digest(added.trees = own);
      if (examples_read_vectors(*added.training.examples) && planner.get(kVectorKeepAll)) {
        added.all_words = &plan_word_space(planner, {.use = SpaceUse::model});
      }
    });
    division_.targets = candidates_.front().training.targets;
    if (dev) dev_ = test_targets(*dev->data, *division_.targets);
    // Dividing the examples is what finds out that there are too few for the folds.
    if (folds > 0)
      planner.once("folds", combine(combine(division_.targets.digest(), folds), nested_),
                   [&] { return division_.folds(nested_ ? 1 : 0).size(); });
  }

  Estimate estimate() const override {
    std::vector<Estimate> each;
    for (const Candidate& candidate : candidates_) {
      Estimate& fit = each.emplace_back(SpreadFit::estimate(candidate.training, 1));
      fit.memory = std::max(fit.memory, support_bytes(*candidate.training.examples));
    }
    Estimate largest = std::ranges::max(each, {}, &Estimate::memory);
    largest.parts = 1;
    return largest;
  }

  const Stage& examples(std::size_t candidate) const {
    return *candidates_[candidate].training.examples;
  }

 private:
  struct Candidate {
    TrainingSetup training;
    const Stage* validation;
    const Stage* trees;
    TreeSettings tree_settings;
    std::string parser_name, parser_model;
    const Stage* all_words = nullptr;  ///< for the exported model

    std::vector<Prediction> held_out(std::size_t part) const {
      return read_predictions(validation->artifact().part(part), "held_out");
    }
  };

  bool is_validated() const { return candidates_.front().validation != nullptr; }

  std::size_t chosen() const {
    if (candidates_.size() == 1) return 0;
    return *cached_on_rank(artifact(), "chosen", [&] { return best_candidate(scores_of(0)); });
  }

  const TrainingSetup& setup() const override { return candidates_[chosen()].training; }

  void write_kept_part(H5Writer& part, Machine machine) const override {
    const Numbers scores = is_validated() ? scores_of(0) : Numbers();
    if (scores.size() > 1 && std::ranges::any_of(scores, [](double x) { return std::isnan(x); })) {
      warn({}, fmt::format("a candidate of [tune] ranks last, as its {} is undefined (NaN)",
                           metric_->name));
    }
    const Candidate& candidate = candidates_[chosen()];
    write_model(part, model_of(candidate, std::move(machine)));
    part.set_text("examples", candidate.training.examples->artifact().name());
    if (candidate.all_words != nullptr)
      part.set_text("words", candidate.all_words->artifact().name());
    part.set_integer("chosen", static_cast<std::int64_t>(chosen()));
    part.set_text("metric", std::string(metric_->name));
    part.write("scores", scores);
    if (is_validated() && !dev_) write_predictions(part, "held_out", candidate.held_out(0));
    if (nested_) write_predictions(part, "nested", nested_predictions());
  }

  /// Each candidate's score on the development set, or in one part of the cross-validation.
  Numbers scores_of(std::size_t part) const {
    const Subset examples = dev_ ? all_examples(dev_->values.size()) : division_.examples(part);
    const Targets gold = dev_ ? *dev_ : division_.targets->select(examples);
    Numbers scores;
    for (const Candidate& candidate : candidates_) {
      const auto predictions = candidate.held_out(part);
      Numbers predicted;
      for (const auto i : examples) predicted.push_back(predictions[i].value);
      scores.push_back(metric_->score(gold, predicted));
    }
    return scores;
  }

  std::vector<Prediction> nested_predictions() const {
    std::vector<Prediction> nested(division_.targets->values.size());
    const auto folds = division_.folds(0);
    for (std::size_t k = 0; k < folds.size(); ++k) {
      const auto predictions = candidates_[best_candidate(scores_of(k + 1))].held_out(0);
      for (const auto i : folds[k].held_out) nested[i] = predictions[i];
    }
    return nested;
  }

  Model model_of(const Candidate& candidate, Machine machine) const {
    const Targets& targets = *candidate.training.targets;
    const Examples examples(candidate.training.examples->artifact());
    Model model{.view = examples.view,
                .classes = targets.classes,
                .machine = std::move(machine),
                .tree_settings = candidate.tree_settings,
                .parser_name = candidate.parser_name,
                .parser_model = candidate.parser_model,
                .task = std::string(division_.task->name)};
    const Subset* support = support_of(model.machine);
    model.terms = fitted_terms(*candidate.training.examples, support, model.view.pairs);
    if (support == nullptr) return model;
    model.support_similarities = MatrixD(support->size(), examples.similarities.cols());
    for (std::size_t s = 0; s < support->size(); ++s) {
      const std::size_t i = (*support)[s];
      std::ranges::copy(examples.similarities.row(i), model.support_similarities.row(s).begin());
    }
    if (model.view.kernel.structure == Structure::none) return model;
    const std::vector<std::size_t> kept(support->begin(), support->end());
    model.support_a = TreeSlice(*candidate.trees, 0, model.view.pairs ? 2 : 1).select(kept);
    if (model.view.pairs) model.support_b = TreeSlice(*candidate.trees, 1, 2).select(kept);
    return model;
  }

  const Metric* metric_;
  CrossValidation division_{};
  std::optional<Targets> dev_;
  bool nested_ = false;
  std::vector<Candidate> candidates_;
};

}  // namespace

void for_each_candidate(Planner& planner, const std::function<void()>& plan) {
  const std::size_t count = planner.job().candidates.size();
  if (count == 0) plan();
  for (std::size_t i = 0; i < count; ++i) planner.with_candidate(i, plan);
}

Learned::Learned(const Artifact& learner) {
  const H5Reader file = learner.part(0);
  chosen = static_cast<std::size_t>(file.integer("chosen"));
  machine = read_machine(file);
  metric = file.text("metric");
  scores = file.read<double>("scores");
  held_out = read_predictions(file, "held_out");
  nested = read_predictions(file, "nested");
}

const Stage& plan_learner(Planner& planner, const DataSplit& training, const TaskKind& task,
                          std::size_t folds) {
  if (folds == 0 && planner.job().candidates.empty() && planner.is_set(kLearnerFolds))
    folds = planner.get(kLearnerFolds);
  return planner.stage<LearnerStage>(training, task, folds);
}

const Stage& plan_learner_with_dev(Planner& planner, const DataSplit& training,
                                   const DataSplit& dev, const TaskKind& task) {
  if (planner.job().candidates.empty()) return plan_learner(planner, training, task, 0);
  return planner.stage<LearnerStage>(training, task, std::size_t{0}, std::optional(dev));
}

bool learner_reads_vectors(const Stage& learner, std::size_t candidate) {
  return examples_read_vectors(dynamic_cast<const LearnerStage&>(learner).examples(candidate));
}

}  // namespace syntagma
