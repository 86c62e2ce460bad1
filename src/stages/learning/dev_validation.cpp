// The stage "dev-validation": one candidate's predictions for the development set.
#include "stages/learning/learner_needs.hpp"
#include "stages/learning/spread_fit.hpp"

namespace syntagma {
namespace {

class DevValidationStage : public Stage {
 public:
  static constexpr std::string_view kName = "dev-validation";
  static constexpr int kVersion = 1;

  DevValidationStage(Planner& planner, const DataSplit& split, const DataSplit& dev,
                     const TaskKind& task)
      : training_(planner, split, task), dev_(plan_examples(planner, dev, split, task)) {}

  std::size_t rounds() const override { return is_spread() ? kFitRounds : kRegroupRound; }
  Lifetime lifetime(std::size_t round) const override { return fit_lifetime(round); }

  std::vector<Task> plan(std::size_t round) const override {
    return round == kKeptRound ? std::vector<Task>(is_spread() ? 0 : 1) : fit().plan(round);
  }

  void run(const Task& task, H5Writer& part) const override {
    if (task.round != kKeptRound) return fit().run(task, part);
    const Machine machine = Fitter(training_).train(all());
    write_predictions(part, "held_out", predict_examples(machine, dev_));
  }

  void finish(H5Writer&) const override {
    if (!is_spread()) return;
    artifact().write_part({kKeptRound, 0}, 1, [&](H5Writer& part) {
      write_predictions(part, "held_out", predict_examples(fit().machines().front(), dev_));
    });
  }

  Estimate estimate() const override {
    Estimate estimate = SpreadFit::estimate(training_, 1);
    const Estimate rows = dev_.estimate();
    estimate.memory = std::max(estimate.memory, kExampleBytesPerNumber * rows.size * rows.width);
    estimate.parts = 1;
    return estimate;
  }

 private:
  Subset all() const { return all_examples(training_.targets->values.size()); }
  bool is_spread() const { return SpreadFit::suits(training_, 1); }
  SpreadFit fit() const { return {artifact(), training_, {all()}}; }

  TrainingSetup training_;
  const Stage& dev_;
};

}  // namespace

const Stage& plan_dev_validation(Planner& planner, const DataSplit& split, const DataSplit& dev,
                                 const TaskKind& task) {
  return planner.stage<DevValidationStage>(split, dev, task);
}

}  // namespace syntagma
