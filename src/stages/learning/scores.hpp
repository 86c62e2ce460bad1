// The stages that report on sentence benchmarks: "task-scores", "model-scores",
// "similarity-scores" and "mean-scores".
#pragma once

#include "syntagma/learn/task_scores.hpp"
#include "syntagma/stages/parsing/sentences.hpp"

namespace syntagma {

/// A learner's scores on `test` and `dev`; with neither, its cross-validation in `folds` folds.
const Stage& plan_learner_scores(Planner& planner, const std::string& benchmark,
                                 const DataSplit& training, const std::optional<DataSplit>& dev,
                                 const std::optional<DataSplit>& test, const TaskKind& task,
                                 std::size_t folds);

/// The scores of an exported model, which is not trained again.
const Stage& plan_model_scores(Planner& planner, const std::string& benchmark, const Source& model,
                               const DataSplit& test);

/// The scores of the mean of `learner.similarities`, by default κ.
const Stage& plan_similarity_scores(Planner& planner, const std::string& benchmark,
                                    const DataSplit& test, const TaskKind& task);

/// Rows for the benchmark `name`: the mean of each metric that several of `scores` have.
const Stage& plan_mean_scores(Planner& planner, const std::string& name,
                              const std::vector<const Stage*>& scores);

}  // namespace syntagma
