// The stage "task-scores".
#include "engine/best_run.hpp"
#include "stages/learning/gold_items.hpp"
#include "stages/learning/learner_needs.hpp"
#include "stages/learning/scores.hpp"
#include "stages/learning/training.hpp"

namespace syntagma {
namespace {

class LearnerScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "task-scores";
  static constexpr int kVersion = 2;

  LearnerScoreStage(Planner& planner, std::string benchmark, const DataSplit& training,
                    const std::optional<DataSplit>& dev, const std::optional<DataSplit>& test,
                    const TaskKind& task, std::size_t folds, Texts candidates)
      : benchmark_(std::move(benchmark)),
        training_(training),
        dev_(dev),
        test_(test),
        task_(task),
        candidates_(std::move(candidates)),
        seed_(planner.get(kSeed)),
        learner_(dev ? plan_learner_with_dev(planner, training, *dev, task)
                     : plan_learner(planner, training, task, folds)) {
    const auto plan_set = [&](const std::optional<DataSplit>& split) {
      if (!split) return ScoredSet();
      return ScoredSet{&plan_split_trees(planner, *split),
                       &plan_examples(planner, *split, training, task)};
    };
    // Which candidate wins is not known yet, so each gets its test examples.
    for_each_candidate(planner, [&] {
      inputs_.push_back({&plan_split_trees(planner, training), plan_set(dev), plan_set(test)});
      if (learner_reads_vectors(learner_, inputs_.size() - 1))
        inputs_.back().words = &plan_benchmark_words(planner);
    });
  }

  void finish(H5Writer& result) const override {
    const Learned learned(learner_.artifact());
    const Inputs& inputs = inputs_[learned.chosen];
    const GoldItems training{benchmark_, *training_.data, task_,
                             training_targets(*training_.data, !task_.has_classes()),
                             covered_items(training_, *inputs.training_trees, inputs.words)};
    ResultTables tables;
    // The first set that is scored has its classes described too.
    const auto tabulate = [&](const GoldItems& gold, const std::vector<Prediction>& predictions,
                              const std::string& prefix) {
      if (tables.empty()) gold.tabulate_classes(predictions, &training.targets, tables);
      gold.tabulate(predictions, prefix, seed_, tables);
    };
    const auto score = [&](const DataSplit& split, const ScoredSet& set, const char* prefix) {
      tabulate({benchmark_, *split.data, task_, test_targets(*split.data, training.targets),
                covered_items(split, *set.trees, inputs.words)},
               predict_examples(learned.machine, *set.examples), prefix);
    };
    if (test_) score(*test_, inputs.test, "");
    if (dev_) score(*dev_, inputs.dev, "dev_");
    if (test_ || dev_) {
      tabulate(training, learned.held_out, "cv_");
      tabulate(training, learned.nested, "nested_");
    } else {
      if (candidates_.size() > 1 && learned.nested.empty()) {
        warn({}, "the folds that score " + benchmark_ +
                     " also tuned it, which flatters it; set learner.nested = true");
      }
      tabulate(training, learned.nested.empty() ? learned.held_out : learned.nested, "");
    }
    tables["models"] = models(learned, inputs);
    if (!candidates_.empty()) tables["tuning"] = tuning(learned);
    write_reported_tables(result, tables);
  }

  Estimate estimate() const override {
    Estimate largest;
    for (const Inputs& inputs : inputs_) {
      for (const Stage* examples : {inputs.dev.examples, inputs.test.examples}) {
        const Estimate rows = examples != nullptr ? examples->estimate() : Estimate();
        const double memory = kExampleBytesPerNumber * rows.size * rows.width +
                              covered_items_bytes(*inputs.training_trees, inputs.words);
        if (memory > largest.memory)
          largest = {.memory = memory, .knob = "the number of test examples"};
      }
    }
    return largest;
  }

 private:
  struct ScoredSet {
    const Stage *trees = nullptr, *examples = nullptr;

    Texts name() const { return {examples != nullptr ? examples->artifact().name() : ""}; }
  };
  struct Inputs {
    const Stage* training_trees;
    ScoredSet dev, test;
    const Stage* words = nullptr;
  };

  /// Which artifacts to export, as a run with several benchmarks or candidates has many.
  ResultTable models(const Learned& learned, const Inputs& inputs) const {
    return ResultTable()
        .add("benchmark", Texts{benchmark_})
        .add("learner", Texts{learner_.artifact().name()})
        .add("train", Texts{learner_.artifact().part(0).text("examples")})
        .add("test", inputs.test.name())
        .add("chosen", Texts{candidates_.empty() ? "" : candidates_[learned.chosen]})
        .add("dev", inputs.dev.name());
  }

  ResultTable tuning(const Learned& learned) const {
    const std::size_t count = candidates_.size();
    Integers chosen(count);
    chosen[learned.chosen] = 1;
    return ResultTable()
        .add("benchmark", Texts(count, benchmark_))
        .add("candidate", candidates_)
        .add("metric", Texts(count, (dev_ ? "dev_" : "") + learned.metric))
        .add("value", learned.scores)
        .add("chosen", chosen);
  }

  std::string benchmark_;
  DataSplit training_;
  std::optional<DataSplit> dev_, test_;
  const TaskKind& task_;
  Texts candidates_;
  std::uint64_t seed_;
  const Stage& learner_;
  std::vector<Inputs> inputs_;
};

}  // namespace

const Stage& plan_learner_scores(Planner& planner, const std::string& benchmark,
                                 const DataSplit& training, const std::optional<DataSplit>& dev,
                                 const std::optional<DataSplit>& test, const TaskKind& task,
                                 std::size_t folds) {
  return planner.stage<LearnerScoreStage>(benchmark, training, dev, test, task, folds,
                                          candidate_names(planner.job()));
}

}  // namespace syntagma
