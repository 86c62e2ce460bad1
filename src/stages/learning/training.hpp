// Training one candidate of [tune], for the stages "validation" and "learner".
#pragma once

#include "syntagma/stages/learning/learner.hpp"

namespace syntagma {

extern const Key<std::size_t> kLearnerSeed;

/// The settings of one candidate, and its training examples.
struct TrainingSetup {
  Shared<Targets> targets;
  const Stage* examples;
  LearnerOptions options;
  std::uint64_t seed;

  TrainingSetup(Planner& planner, const DataSplit& split, bool regression);

  /// Of training `fits` machines.
  Estimate estimate(double fits) const;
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
  std::optional<SvmTrainer> svm_;
};

void write_predictions(H5Writer& file, const std::string& name,
                       const std::vector<Prediction>& predictions);

/// Empty if the file has none.
std::vector<Prediction> read_predictions(const H5Reader& file, const std::string& name);

}  // namespace syntagma
