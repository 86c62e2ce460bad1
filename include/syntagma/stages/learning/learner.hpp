// Training and choosing among the candidates of [tune]: the stages "validation" and "learner".
#pragma once

#include "syntagma/stages/learning/examples.hpp"

namespace syntagma {

/// Calls `plan` with the settings of each candidate of [tune] in force, or once without [tune].
void for_each_candidate(Planner& planner, const std::function<void()>& plan);

/// A finished stage "learner", which is trained on all its examples.
struct Learned {
  std::size_t chosen = 0;  ///< the candidate
  Machine machine;
  std::string metric;  ///< that chose it
  Numbers scores;      ///< of each candidate, by validation; empty if there was none
  /// For each training example, the chosen candidate's prediction when it was held out.
  std::vector<Prediction> held_out;
  /// The same with the candidate chosen anew within each fold; empty unless `learner.nested`.
  std::vector<Prediction> nested;

  explicit Learned(const Artifact& learner);
};

/// Cross-validates in `folds` folds; if that is 0, only for [tune] or if `learner.folds` is set.
/// Throws InputError if the labels do not suit the task.
const Stage& plan_learner(Planner& planner, const DataSplit& training, const TaskKind& task,
                          std::size_t folds);

/// The same, but [tune] chooses on `dev`.
const Stage& plan_learner_with_dev(Planner& planner, const DataSplit& training,
                                   const DataSplit& dev, const TaskKind& task);

/// Whether a candidate of a stage "learner" reads word vectors.
bool learner_reads_vectors(const Stage& learner, std::size_t candidate);

}  // namespace syntagma
