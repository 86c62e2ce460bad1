// Toy stages whose calls can be counted, and a job of them.
#pragma once

#include "support/support.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/engine/run_job.hpp"

namespace syntagma {

namespace fs = std::filesystem;

inline const Key<std::size_t> kToyRounds{"toy.rounds", 6, ""};
inline const Key<std::string> kToyModel{"toy.model", "scaled", ""};
inline const Key<double> kToyScale{"toy.scale", 1, ""};
inline const Key<double> kToyLater{"toy.later", 0, ""};

struct ToyWorld {
  int tasks = 0, models = 0;
  int fail_after = -1;         // tasks
  bool later_release = false;  // one whose stage reads another key
  bool rival = false;          // a job that discards the first model while it is written
};
inline ToyWorld toy;

// Each round has two tasks, which add up the round before: after r rounds the sum is 2^r.
class DoublingStage : public Stage {
 public:
  static constexpr std::string_view kName = "doubling";
  static constexpr int kVersion = 1;
  explicit DoublingStage(Planner& planner) {
    if (toy.later_release) planner.get(kToyLater);
    rounds_ = planner.get(kToyRounds);
  }
  std::size_t rounds() const override { return rounds_; }
  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(2); }
  void run(const Task& task, H5Writer& part) const override {
    if (toy.tasks == toy.fail_after) throw std::runtime_error("the node was lost");
    ++toy.tasks;
    part.set_number("x", task.round == 0 ? 1 : sum(task.round - 1));
  }
  void finish(H5Writer& result) const override { result.set_number("x", sum(rounds_ - 1)); }
  Lifetime lifetime(std::size_t) const override { return Lifetime::next_round; }
  Estimate estimate() const override { return {.memory = 3e6, .knob = "toy.rounds"}; }

 private:
  double sum(std::size_t round) const {
    return artifact().part(0, round).number("x") + artifact().part(1, round).number("x");
  }
  std::size_t rounds_;
};

class ToyModelStage : public Stage {
 public:
  static constexpr std::string_view kName = "toy-model";
  static constexpr int kVersion = 1;
  explicit ToyModelStage(Planner& planner)
      : input_(planner.stage<DoublingStage>()),
        scale_(planner.get(kToyModel) == "scaled" ? planner.get(kToyScale) : -1) {}
  void finish(H5Writer& result) const override {
    if (scale_ == 0) throw InputError({"toy.txt", 5}, "the scale is zero", "raise it");
    if (++toy.models == 1 && toy.rival) artifact().remove();
    result.set_number("x", scale_ * input_.artifact().result().number("x"));
  }
  bool is_model() const override { return true; }

 private:
  const Stage& input_;
  double scale_;
};

class ToyScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "toy-score";
  static constexpr int kVersion = 1;
  ToyScoreStage(Planner&, const Stage& model) : model_(model) {}
  void finish(H5Writer& result) const override {
    result.write_table("tables/scores",
                       ResultTable()
                           .add("benchmark", Texts{"toy"})
                           .add("metric", Texts{"x"})
                           .add("value", Numbers{model_.artifact().result().number("x")}));
  }

 private:
  const Stage& model_;
};

class Execution : public ::testing::Test {
 protected:
  void SetUp() override { toy = {}; }

  std::unique_ptr<JobPlan> plan(const std::string& text, const Texts& overrides = {}) {
    auto plan = std::make_unique<JobPlan>(parse_job(text, "toy.toml", overrides), out);
    plan_runs(*plan,
              [](Planner& p) { p.report(p.stage<ToyScoreStage>(p.stage<ToyModelStage>())); });
    return plan;
  }
  int run(const std::string& text) { return run_job(World(), *plan(text), {}, {}).status; }
  ResultTable table(const std::string& name) { return open_results(out).read_table(name); }
  Numbers scores() { return table("scores").numbers("value"); }

  test::Scratch scratch;
  fs::path out = scratch.path() / "out";
  const std::string sweep = "[sweep]\n'toy.model' = ['scaled', 'plain']\n'toy.scale' = [1, 2]\n";
};

}  // namespace syntagma
