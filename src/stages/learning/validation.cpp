// The stage "validation": one candidate's predictions for examples that it was not trained on.
#include "stages/learning/training.hpp"

namespace syntagma {
namespace {

class ValidationStage : public Stage {
 public:
  static constexpr std::string_view kName = "validation";
  static constexpr int kVersion = 1;

  ValidationStage(Planner& planner, const DataSplit& split, const TaskKind& task, std::size_t folds,
                  std::uint64_t seed, bool nested)
      : training_(planner, split, task),
        division_{&task, training_.targets, folds, seed},
        parts_(nested ? folds + 1 : 1) {}

  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(parts_); }

  void run(const Task& task, H5Writer& part) const override {
    const auto folds = division_.folds(task.index);
    write_predictions(part, "held_out", Fitter(training_).cross_validate(folds));
  }

  Estimate estimate() const override {
    Estimate estimate = training_.estimate(static_cast<double>(division_.count * parts_));
    estimate.tasks = static_cast<double>(parts_);
    return estimate;
  }

 private:
  TrainingSetup training_;
  CrossValidation division_;
  std::size_t parts_;
};

}  // namespace

const Stage& plan_validation(Planner& planner, const DataSplit& split,
                             const CrossValidation& division, bool nested) {
  return planner.stage<ValidationStage>(split, *division.task, division.count, division.seed,
                                        nested);
}

}  // namespace syntagma
