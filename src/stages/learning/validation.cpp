// The stage "validation": one candidate's predictions for examples that it was not trained on.
#include "engine/held.hpp"
#include "stages/learning/spread_fit.hpp"

namespace syntagma {
namespace {

/// If training is spread, a last round predicts the held-out examples of each band of rows.
constexpr std::size_t kHeldOutRound = kFitRounds;

class ValidationStage : public Stage {
 public:
  static constexpr std::string_view kName = "validation";
  static constexpr int kVersion = 1;

  ValidationStage(Planner& planner, const DataSplit& split, const TaskKind& task, std::size_t folds,
                  std::uint64_t seed, bool nested)
      : training_(planner, split, task),
        division_{&task, training_.targets, folds, seed},
        parts_(nested ? folds + 1 : 1) {}

  std::size_t rounds() const override { return is_spread() ? kHeldOutRound + 1 : 1; }
  Lifetime lifetime(std::size_t round) const override { return fit_lifetime(round); }

  std::vector<Task> plan(std::size_t round) const override {
    if (round == kKeptRound) return std::vector<Task>(is_spread() ? 0 : parts_);
    return round == kHeldOutRound ? std::vector<Task>(fit().bands().count()) : fit().plan(round);
  }

  void run(const Task& task, H5Writer& part) const override {
    if (task.round == kHeldOutRound) return predict_band(task.index, part);
    if (task.round != kKeptRound) return fit().run(task, part);
    const auto folds = division_.folds(task.index);
    write_predictions(part, "held_out", Fitter(training_).cross_validate(folds));
  }

  void finish(H5Writer&) const override {
    if (!is_spread()) return;
    for (std::size_t p = 0, bands = fit().bands().count(); p < parts_; ++p) {
      std::vector<Prediction> all;
      for (std::size_t band = 0; band < bands; ++band) {
        const auto some = read_predictions(artifact().part(band, kHeldOutRound), std::to_string(p));
        all.insert(all.end(), some.begin(), some.end());
      }
      artifact().write_part({kKeptRound, p}, parts_,
                            [&](H5Writer& part) { write_predictions(part, "held_out", all); });
    }
  }

  Estimate estimate() const override {
    Estimate estimate = SpreadFit::estimate(training_, division_.count * parts_);
    estimate.parts = static_cast<double>(parts_);
    estimate.tasks = std::max(estimate.tasks, estimate.parts);
    return estimate;
  }

 private:
  bool is_spread() const { return SpreadFit::suits(training_, division_.count * parts_); }

  /// The folds of each part in turn.
  std::shared_ptr<const std::vector<Fold>> all_folds() const {
    return cached_on_rank(artifact(), "folds", [&] {
      std::vector<Fold> all;
      for (std::size_t p = 0; p < parts_; ++p)
        std::ranges::move(division_.folds(p), std::back_inserter(all));
      return all;
    });
  }

  SpreadFit fit() const {
    const auto folds = all_folds();
    std::vector<Subset> subsets;
    for (const Fold& fold : *folds) subsets.push_back(fold.train);
    return {artifact(), training_, std::move(subsets)};
  }

  void predict_band(std::size_t band, H5Writer& part) const {
    const SpreadFit trained = fit();
    const auto machines = held_on_rank(artifact(), "machines", [&] { return trained.machines(); });
    const auto folds = all_folds();
    const std::size_t first = trained.bands().begin(band), count = trained.bands().rows(band);
    const Matrix rows = Examples(training_.examples->artifact()).rows(first, count);
    for (std::size_t p = 0; p < parts_; ++p) {
      std::vector<Prediction> predictions(count);
      for (std::size_t f = p * division_.count; f < (p + 1) * division_.count; ++f) {
        for (const auto i : (*folds)[f].held_out) {
          if (i >= first && i < first + count)
            predictions[i - first] = predict((*machines)[f], rows.row(i - first));
        }
      }
      write_predictions(part, std::to_string(p), predictions);
    }
  }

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
