#include "stages/learning/training.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "job/choices.hpp"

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
const Key<std::string> kLearnerRanking{
    "learner.ranking",
    "pointwise",
    "A ranker learns which candidates are right, or which of two in a group is better.",
    {.choices = [] {
      return Texts{"pointwise", "preference"};
    }}};

}  // namespace

const Key<std::size_t> kLearnerSeed{
    "learner.seed", 1, "Seeds the folds and the linear learner's order.", {.inherits = "seed"}};

TrainingSetup::TrainingSetup(Planner& planner, const DataSplit& split, const TaskKind& task)
    : targets(planner.once("targets", combine(split.data.digest(), task.digest()),
                           [&] { return training_targets(*split.data, !task.has_classes()); })),
      examples(&plan_examples(planner, split, split, task)),
      learner(&find_learner(planner.get_unhashed(kLearnerMethod))),  // `examples` has it in its key
      options{.c = planner.get(kLearnerCost)},
      seed(planner.get(kLearnerSeed)) {
  if (task.ranks()) {
    ranker = enum_of<Ranker>(kLearnerRanking, planner.get(kLearnerRanking));
    if (ranker == Ranker::pointwise) options.balanced = planner.get(kLearnerBalanced);
    return;
  }
  if (!task.has_classes()) {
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

Fitter::Fitter(const TrainingSetup& training)
    : training_(training),
      rows_(Examples(training.examples->artifact()).rows()),
      trainer_(training.ranker ? prepare_ranker(*training.ranker, *training.learner, rows_)
                               : training.learner->prepare(rows_)) {}

Machine Fitter::train(const Subset& subset) const {
  return trainer_(*training_.targets, subset, training_.options, training_.seed);
}

std::vector<Prediction> Fitter::cross_validate(const std::vector<Fold>& folds) const {
  std::vector<Prediction> predictions(rows_.rows());
  for (const Fold& fold : folds) {
    const Machine machine = train(fold.train);
    for (const auto i : fold.held_out) predictions[i] = predict(machine, rows_.row(i));
  }
  return predictions;
}

std::vector<Prediction> predict_examples(const Machine& machine, const Stage& examples) {
  const Matrix rows = Examples(examples.artifact()).rows();
  std::vector<Prediction> predictions;
  for (std::size_t i = 0; i < rows.rows(); ++i)
    predictions.push_back(predict(machine, rows.row(i)));
  return predictions;
}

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

}  // namespace syntagma
