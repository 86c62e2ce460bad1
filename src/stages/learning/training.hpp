// Training one candidate of [tune], for the stages "validation", "dev-validation" and "learner".
#pragma once

#include "syntagma/learn/ranking.hpp"
#include "syntagma/stages/learning/learner.hpp"

namespace syntagma {

extern const Key<std::size_t> kLearnerSeed;

/// The settings of one candidate, and its training examples.
struct TrainingSetup {
  Shared<Targets> targets;
  const Stage* examples;
  const Learner* learner;
  LearnerOptions options;
  std::uint64_t seed;
  std::optional<Ranker> ranker;  ///< set for a ranking

  TrainingSetup(Planner& planner, const DataSplit& split, const TaskKind& task);
};

/// A candidate's examples in memory, to train on any subset of them.
class Fitter {
 public:
  explicit Fitter(const TrainingSetup& training);

  Machine train(const Subset& subset) const;

  /// For each example that a fold holds out, the prediction of a machine that has not seen it.
  std::vector<Prediction> cross_validate(const std::vector<Fold>& folds) const;

 private:
  const TrainingSetup& training_;
  Matrix rows_;
  Trainer trainer_;
};

/// A division of a training set into folds. Part 0 divides the whole set. If it is nested, part
/// k + 1 divides the training side of fold k.
struct CrossValidation {
  const TaskKind* task;
  Shared<Targets> targets;
  std::size_t count;  ///< of folds
  std::uint64_t seed;

  Subset examples(std::size_t part) const {
    return part == 0 ? all_examples(targets->values.size()) : folds(0)[part - 1].train;
  }
  std::vector<Fold> folds(std::size_t part) const {
    return task->folds(*targets, targets->groups, examples(part), count, seed);
  }
};

/// The stage "validation". Each of its parts has the run's predictions "held_out" for that part.
const Stage& plan_validation(Planner& planner, const DataSplit& split,
                             const CrossValidation& division, bool nested);

/// The stage "dev-validation". Its part has as "held_out" the predictions for `dev` of a machine
/// that is trained on all of `split`.
const Stage& plan_dev_validation(Planner& planner, const DataSplit& split, const DataSplit& dev,
                                 const TaskKind& task);

/// For each example of a finished stage "examples".
std::vector<Prediction> predict_examples(const Machine& machine, const Stage& examples);

void write_predictions(H5Writer& file, const std::string& name,
                       const std::vector<Prediction>& predictions);

/// Empty if the file has none.
std::vector<Prediction> read_predictions(const H5Reader& file, const std::string& name);

}  // namespace syntagma
