// The rounds of a stage that trains one machine on all its examples, spread over ranks if it is
// large.
#pragma once

#include "stages/learning/spread_fit.hpp"

namespace syntagma {

class WholeFitStage : public Stage {
 public:
  std::size_t rounds() const override { return is_spread() ? kFitRounds : kRegroupRound; }
  Lifetime lifetime(std::size_t round) const override { return fit_lifetime(round); }

  std::vector<Task> plan(std::size_t round) const override {
    return round == kKeptRound ? std::vector<Task>(is_spread() ? 0 : 1) : fit().plan(round);
  }

  void run(const Task& task, H5Writer& part) const override {
    if (task.round != kKeptRound) return fit().run(task, part);
    write_kept_part(part, Fitter(setup()).train(all()));
  }

  void finish(H5Writer&) const override {
    if (!is_spread()) return;
    artifact().write_part({kKeptRound, 0}, 1,
                          [&](H5Writer& part) { write_kept_part(part, fit().machines().front()); });
  }

 private:
  virtual const TrainingSetup& setup() const = 0;
  virtual void write_kept_part(H5Writer& part, Machine machine) const = 0;

  Subset all() const { return all_examples(setup().targets->values.size()); }
  bool is_spread() const { return SpreadFit::suits(setup(), 1); }
  SpreadFit fit() const { return {artifact(), setup(), {all()}}; }
};

}  // namespace syntagma
