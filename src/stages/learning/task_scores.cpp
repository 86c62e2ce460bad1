// The stage "task-scores".
#include <fmt/ranges.h>

#include "stages/learning/gold_items.hpp"
#include "stages/learning/learner_needs.hpp"
#include "stages/learning/scores.hpp"

namespace syntagma {
namespace {

Texts candidate_names(const Job& job) {
  Texts names;
  for (const Choice& candidate : job.candidates) {
    Texts settings;
    for (const auto& setting : candidate)
      settings.push_back(fmt::format("{} = {}", setting->key->name, setting->text));
    names.push_back(fmt::to_string(fmt::join(settings, ", ")));
  }
  return names;
}

class LearnerScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "task-scores";
  static constexpr int kVersion = 1;

  LearnerScoreStage(Planner& planner, std::string benchmark, const DataSplit& training,
                    const std::optional<DataSplit>& test, const TaskKind& task, std::size_t folds,
                    Texts candidates)
      : benchmark_(std::move(benchmark)),
        training_(training),
        test_(test),
        task_(task),
        candidates_(std::move(candidates)),
        seed_(planner.get(kSeed)),
        learner_(plan_learner(planner, training, task, folds)) {
    // Which candidate wins is not known yet, so each gets its test examples.
    for_each_candidate(planner, [&] {
      inputs_.push_back({&plan_split_trees(planner, training),
                         test ? &plan_split_trees(planner, *test) : nullptr,
                         test ? &plan_examples(planner, *test, training, task) : nullptr});
      if (learner_reads_vectors(learner_, inputs_.size() - 1))
        inputs_.back().words = &plan_benchmark_words(planner);
    });
  }

  void finish(H5Writer& result) const override {
    const Learned learned(learner_.artifact());
    const Inputs& inputs = inputs_[learned.chosen];
    const Targets targets = training_targets(*training_.data, !task_.has_classes());
    const GoldItems training(benchmark_, training_, *inputs.training_trees, inputs.words, task_,
                             targets);
    ResultTable scores;
    if (test_) {
      const Matrix rows = Examples(inputs.test_examples->artifact()).rows();
      std::vector<Prediction> predictions;
      for (std::size_t i = 0; i < rows.rows(); ++i)
        predictions.push_back(predict(learned.machine, rows.row(i)));
      const GoldItems test(benchmark_, *test_, *inputs.test_trees, inputs.words, task_,
                           test_targets(*test_->data, targets));
      scores = test.scores(predictions, "", seed_);
      scores.append(training.scores(learned.held_out, "cv_", seed_));
      scores.append(training.scores(learned.nested, "nested_", seed_));
      result.write_table("tables/predictions", test.items(predictions));
      if (!learned.held_out.empty())
        result.write_table("tables/cv_predictions", training.items(learned.held_out));
      if (!learned.nested.empty())
        result.write_table("tables/nested_predictions", training.items(learned.nested));
    } else {
      if (candidates_.size() > 1 && learned.nested.empty()) {
        warn({}, "the folds that score " + benchmark_ +
                     " also tuned it, which flatters it; set learner.nested = true");
      }
      const auto& predictions = learned.nested.empty() ? learned.held_out : learned.nested;
      scores = training.scores(predictions, "", seed_);
      result.write_table("tables/predictions", training.items(predictions));
    }
    result.write_table("tables/scores", scores);
    result.write_table("tables/models", models(learned, inputs));
    if (!candidates_.empty()) result.write_table("tables/tuning", tuning(learned));
  }

  Estimate estimate() const override {
    Estimate largest;
    for (const Inputs& inputs : inputs_) {
      const Estimate rows = test_ ? inputs.test_examples->estimate() : Estimate();
      const double memory = kExampleBytesPerNumber * rows.size * rows.width +
                            GoldItems::bytes(*inputs.training_trees, inputs.words);
      if (memory > largest.memory)
        largest = {.memory = memory, .knob = "the number of test examples"};
    }
    return largest;
  }

 private:
  struct Inputs {
    const Stage *training_trees, *test_trees, *test_examples;
    const Stage* words = nullptr;
  };

  /// Which artifacts to export, as a run with several benchmarks or candidates has many.
  ResultTable models(const Learned& learned, const Inputs& inputs) const {
    return ResultTable()
        .add("benchmark", Texts{benchmark_})
        .add("learner", Texts{learner_.artifact().name()})
        .add("train", Texts{learner_.artifact().part(0).text("examples")})
        .add("test", Texts{test_ ? inputs.test_examples->artifact().name() : ""})
        .add("chosen", Texts{candidates_.empty() ? "" : candidates_[learned.chosen]});
  }

  ResultTable tuning(const Learned& learned) const {
    const std::size_t count = candidates_.size();
    Integers chosen(count);
    chosen[learned.chosen] = 1;
    return ResultTable()
        .add("benchmark", Texts(count, benchmark_))
        .add("candidate", candidates_)
        .add("metric", Texts(count, learned.metric))
        .add("value", learned.scores)
        .add("chosen", chosen);
  }

  std::string benchmark_;
  DataSplit training_;
  std::optional<DataSplit> test_;
  const TaskKind& task_;
  Texts candidates_;
  std::uint64_t seed_;
  const Stage& learner_;
  std::vector<Inputs> inputs_;
};

}  // namespace

const Stage& plan_learner_scores(Planner& planner, const std::string& benchmark,
                                 const DataSplit& training, const std::optional<DataSplit>& test,
                                 const TaskKind& task, std::size_t folds) {
  return planner.stage<LearnerScoreStage>(benchmark, training, test, task, folds,
                                          candidate_names(planner.job()));
}

}  // namespace syntagma
