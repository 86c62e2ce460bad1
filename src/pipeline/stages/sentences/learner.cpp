#include "syntagma/pipeline/stages/learner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "syntagma/eval/task_scores.hpp"
#include "syntagma/pipeline/model.hpp"

namespace syntagma {
namespace {

const Key<double> kLearnerCost{
    "learner.c", 1, "The cost of a margin violation.", {.min = 1e-9, .max = 1e9}};
const Key<double> kLearnerEpsilon{
    "learner.epsilon", 0.1, "Regression ignores errors up to this.", {.min = 0}};
const Key<bool> kLearnerBalanced{"learner.balanced", false,
                                 "Weigh each class inversely to its share of the training set."};
const Key<NamedNumbers> kClassWeights{
    "learner.class_weights", {}, "Factors on `c` by class, as in { YES = 2 }.", {.min = 1e-9}};
const Key<std::size_t> kLearnerFolds{
    "learner.folds", 5, "Folds of the cross-validation for [tune].", {.min = 2, .max = 1000}};
const Key<bool> kLearnerNested{"learner.nested", false,
                               "Also score [tune] itself, by choosing anew within each fold."};
const Key<std::string> kLearnerMetric{
    "learner.metric", "", "What [tune] maximises; by default accuracy or pearson.", {.choices = [] {
      return Texts{"accuracy", "macro_f1", "pearson", "spearman"};
    }}};
const Key<std::size_t> kLearnerSeed{
    "learner.seed", 1, "Seeds the folds and the linear learner's order.", {.inherits = "seed"}};

/// The settings of one candidate, and its training examples.
struct TrainingSetup {
  Shared<Targets> targets;
  const Stage* examples;
  LearnerOptions options;
  std::uint64_t seed;

  TrainingSetup(Planner& planner, const DataSplit& split, bool regression)
      : targets(planner.once("targets", combine(split.data.digest(), regression ? 1 : 0),
                             [&] { return training_targets(*split.data, regression); })),
        examples(&plan_examples(planner, split, split, regression)),
        options{.c = planner.get(kLearnerCost)},
        seed(planner.get(kLearnerSeed)) {
    if (regression) {
      options.epsilon = planner.get(kLearnerEpsilon);
      return;
    }
    options.balanced = planner.get(kLearnerBalanced);
    const Texts& classes = targets->classes;
    options.class_weights.assign(classes.size(), 1);
    for (const auto& [name, weight] : planner.get(kClassWeights)) {
      const auto found = std::ranges::find(classes, name);
      if (found == classes.end()) {
        throw InputError(planner.where(kClassWeights),
                         fmt::format("the training set has no class \"{}\"", name),
                         suggest(name, classes));
      }
      options.class_weights[static_cast<std::size_t>(found - classes.begin())] = weight;
    }
  }

  Estimate estimate(double fits) const {
    const double size = examples->estimate().size;
    return {.memory = 24 * size, .seconds = 1e-7 * size * fits, .knob = "learner.method"};
  }
};

/// A candidate's examples in memory, to train on any subset of them.
class Fitter {
 public:
  explicit Fitter(const TrainingSetup& training) : training_(training) {
    const Examples examples(training.examples->artifact());
    rows_ = examples.rows();
    if (!examples.view.linear) svm_.emplace(rows_);
  }

  Machine train(const Subset& subset) const {
    if (svm_) return svm_->train(*training_.targets, subset, training_.options);
    return train_linear(rows_, *training_.targets, subset, training_.options, training_.seed);
  }

  /// For each example that a fold holds out, the prediction of a machine that has not seen it.
  std::vector<Prediction> cross_validate(const std::vector<Fold>& folds) const {
    std::vector<Prediction> predictions(rows_.rows());
    for (const Fold& fold : folds) {
      const Machine machine = train(fold.train);
      for (const auto i : fold.held_out) predictions[i] = predict(machine, rows_.row(i));
    }
    return predictions;
  }

 private:
  const TrainingSetup& training_;
  Matrix rows_;
  std::optional<SvmTrainer> svm_;
};

void write_predictions(H5Writer& file, const std::string& name,
                       const std::vector<Prediction>& predictions) {
  Numbers numbers;
  for (const auto& [value, decision] : predictions)
    numbers.insert(numbers.end(), {value, decision});
  file.write(name, numbers, {predictions.size(), 2});
}

std::vector<Prediction> read_predictions(const H5Reader& file, const std::string& name) {
  if (!file.has(name)) return {};
  const Numbers numbers = file.read<double>(name);
  std::vector<Prediction> predictions;
  for (std::size_t i = 0; i < numbers.size(); i += 2)
    predictions.push_back({numbers[i], numbers[i + 1]});
  return predictions;
}

/// Part 0 is the cross-validation of the whole set. If it is nested, part k + 1 is that of the
/// training side of fold k.
class ValidationStage : public Stage {
 public:
  static constexpr std::string_view kName = "validation";
  static constexpr int kVersion = 1;

  ValidationStage(Planner& planner, const DataSplit& split, bool regression, std::size_t folds,
                  std::uint64_t seed, bool nested)
      : training_(planner, split, regression),
        data_(split.data),
        folds_(folds),
        seed_(seed),
        nested_(nested) {}

  std::vector<Task> plan(std::size_t) const override {
    return std::vector<Task>(nested_ ? folds_ + 1 : 1);
  }

  void run(const Task& task, H5Writer& part) const override {
    const auto division = divide(examples_of(task.index));
    write_predictions(part, "held_out", Fitter(training_).cross_validate(division));
  }

  Estimate estimate() const override {
    return training_.estimate(static_cast<double>(folds_ * (nested_ ? folds_ + 1 : 1)));
  }

  std::vector<Fold> outer_folds() const { return divide(examples_of(0)); }
  std::vector<Prediction> held_out(std::size_t part) const {
    return read_predictions(artifact().part(part), "held_out");
  }

  double score(std::size_t part, std::string_view metric) const {
    const auto predictions = held_out(part);
    Numbers gold, predicted;
    for (const auto i : examples_of(part)) {
      gold.push_back(training_.targets->values[i]);
      predicted.push_back(predictions[i].value);
    }
    return task_score(metric, gold, predicted);
  }

 private:
  Subset examples_of(std::size_t part) const {
    return part == 0 ? all_examples(training_.targets->values.size())
                     : outer_folds()[part - 1].train;
  }

  std::vector<Fold> divide(const Subset& subset) const {
    Texts groups;
    for (const Example* example : data_->scored()) groups.push_back(example->group);
    if (std::ranges::all_of(groups, &std::string::empty)) groups.clear();
    return make_folds(*training_.targets, groups, subset, folds_, seed_);
  }

  TrainingSetup training_;
  Shared<Dataset> data_;
  std::size_t folds_;
  std::uint64_t seed_;
  bool nested_;
};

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

class LearnerStage : public Stage {
 public:
  static constexpr std::string_view kName = "learner";
  static constexpr int kVersion = 1;

  LearnerStage(Planner& planner, const DataSplit& split, bool regression, std::size_t folds)
      : metric_(task_metrics(regression).front()) {
    if (!planner.job().candidates.empty()) {
      refuse_tuning_of_itself(planner.job().tune);
      if (folds == 0) folds = planner.get(kLearnerFolds);
      nested_ = planner.get(kLearnerNested);
      if (const auto& metric = planner.get(kLearnerMetric); !metric.empty()) metric_ = metric;
      if (const Texts metrics = task_metrics(regression);
          std::ranges::find(metrics, metric_) == metrics.end()) {
        throw InputError(planner.where(kLearnerMetric), metric_ + " does not suit this task",
                         suggest(metric_, metrics));
      }
    }
    const std::uint64_t seed = planner.get(kLearnerSeed);  // all candidates meet the same folds
    for_each_candidate(planner, [&] {
      const bool parsed = split.parses.empty();
      candidates_.push_back(
          {TrainingSetup(planner, split, regression),
           folds == 0 ? nullptr
                      : &planner.stage<ValidationStage>(split, regression, folds, seed, nested_),
           &plan_split_trees(planner, split), tree_settings(planner),
           parsed ? planner.get(kParserName) : "", parsed ? planner.get(kParserModel) : ""});
    });
  }

  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(1); }

  void run(const Task&, H5Writer& part) const override {
    const bool validated = candidates_.front().validation != nullptr;
    const Numbers scores = validated ? scores_of(0) : Numbers();
    const std::size_t chosen = validated ? best_candidate(scores) : 0;
    const Candidate& candidate = candidates_[chosen];
    write_model(part, train(candidate));
    part.set_text("examples", candidate.training.examples->artifact().name());
    part.set_integer("chosen", static_cast<std::int64_t>(chosen));
    part.set_text("metric", metric_);
    part.write("scores", scores);
    if (validated) write_predictions(part, "held_out", candidate.validation->held_out(0));
    if (nested_) write_predictions(part, "nested", nested_predictions());
  }

  Estimate estimate() const override { return candidates_.front().training.estimate(1); }

 private:
  struct Candidate {
    TrainingSetup training;
    const ValidationStage* validation;
    const Stage* trees;
    TreeSettings tree_settings;
    std::string parser_name, parser_model;
  };

  Numbers scores_of(std::size_t part) const {
    Numbers scores;
    for (const auto& candidate : candidates_)
      scores.push_back(candidate.validation->score(part, metric_));
    return scores;
  }

  std::vector<Prediction> nested_predictions() const {
    std::vector<Prediction> nested(candidates_.front().training.targets->values.size());
    const auto folds = candidates_.front().validation->outer_folds();
    for (std::size_t k = 0; k < folds.size(); ++k) {
      const auto predictions =
          candidates_[best_candidate(scores_of(k + 1))].validation->held_out(0);
      for (const auto i : folds[k].held_out) nested[i] = predictions[i];
    }
    return nested;
  }

  static Model train(const Candidate& candidate) {
    const Targets& targets = *candidate.training.targets;
    const Examples examples(candidate.training.examples->artifact());
    Model model{.view = examples.view,
                .classes = targets.classes,
                .machine = Fitter(candidate.training).train(all_examples(targets.values.size())),
                .tree_settings = candidate.tree_settings,
                .parser_name = candidate.parser_name,
                .parser_model = candidate.parser_model};
    const auto* svm = std::get_if<SvmModel>(&model.machine);
    if (svm == nullptr) return model;
    model.support_similarities = MatrixD(svm->support.size(), examples.similarities.cols());
    auto trees = examples.blocks.empty() ? std::vector<Tree>() : TreeSlice(*candidate.trees).load();
    for (std::size_t s = 0; s < svm->support.size(); ++s) {
      const std::size_t i = svm->support[s];
      std::ranges::copy(examples.similarities.row(i), model.support_similarities.row(s).begin());
      if (trees.empty()) continue;
      model.support_a.push_back(std::move(trees[model.view.pairs ? 2 * i : i]));
      if (model.view.pairs) model.support_b.push_back(std::move(trees[2 * i + 1]));
    }
    return model;
  }

  std::string metric_;
  bool nested_ = false;
  std::vector<Candidate> candidates_;
};

}  // namespace

Prediction predict(const Machine& machine, std::span<const float> row) {
  return std::visit([&](const auto& model) { return model.predict(row); }, machine);
}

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

const Stage& plan_learner(Planner& planner, const DataSplit& training, bool regression,
                          std::size_t folds) {
  return planner.stage<LearnerStage>(training, regression, folds);
}

}  // namespace syntagma
