// The stage "validation": one candidate's predictions for examples that it was not trained on.
#pragma once

#include <algorithm>

#include "stages/learning/training.hpp"
#include "syntagma/learn/task_scores.hpp"

namespace syntagma {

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

}  // namespace syntagma
