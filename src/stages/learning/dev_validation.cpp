// The stage "dev-validation": one candidate's predictions for the development set.
#include "stages/learning/learner_needs.hpp"
#include "stages/learning/whole_fit.hpp"

namespace syntagma {
namespace {

class DevValidationStage : public WholeFitStage {
 public:
  static constexpr std::string_view kName = "dev-validation";
  static constexpr int kVersion = 1;

  DevValidationStage(Planner& planner, const DataSplit& split, const DataSplit& dev,
                     const TaskKind& task)
      : training_(planner, split, task), dev_(plan_examples(planner, dev, split, task)) {}

  Estimate estimate() const override {
    Estimate estimate = SpreadFit::estimate(training_, 1);
    const Estimate rows = dev_.estimate();
    estimate.memory = std::max(estimate.memory, kExampleBytesPerNumber * rows.size * rows.width);
    estimate.parts = 1;
    return estimate;
  }

 private:
  const TrainingSetup& setup() const override { return training_; }

  void write_kept_part(H5Writer& part, Machine machine) const override {
    write_predictions(part, "held_out", predict_examples(machine, dev_));
  }

  TrainingSetup training_;
  const Stage& dev_;
};

}  // namespace

const Stage& plan_dev_validation(Planner& planner, const DataSplit& split, const DataSplit& dev,
                                 const TaskKind& task) {
  return planner.stage<DevValidationStage>(split, dev, task);
}

}  // namespace syntagma
