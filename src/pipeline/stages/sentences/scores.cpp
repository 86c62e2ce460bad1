#include "pipeline/stages/sentences/scores.hpp"

#include <algorithm>
#include <numeric>

#include "syntagma/eval/task_scores.hpp"
#include "syntagma/pipeline/stages/learner.hpp"

namespace syntagma {
namespace {

/// The gold side of one split, against which predictions are tabulated.
class GoldItems {
 public:
  GoldItems(std::string benchmark, const DataSplit& split, const Stage& trees, Targets targets)
      : benchmark_(std::move(benchmark)), targets_(std::move(targets)), covered_(split.size(), 1) {
    for (const Example* example : split.data->scored()) ids_.push_back(example->id);
    const auto failures = trees.artifact().result().read<std::size_t>("failures");
    for (std::size_t text = 0; text < failures.size(); ++text) {
      if (failures[text] > 0) covered_[text / split.texts_per_example()] = 0;
    }
  }

  /// A row for each metric, named with `prefix`.
  ResultTable scores(const std::vector<Prediction>& predictions, const std::string& prefix,
                     std::uint64_t seed) const {
    ResultTable table;
    if (predictions.empty()) return table;
    const Numbers values = column(predictions, &Prediction::value);
    if (prefix.empty() && values.size() > 1 &&
        std::ranges::min(values) == std::ranges::max(values)) {
      warn({}, "every prediction for " + benchmark_ + " is the same");
    }
    for (const auto& metric : task_metrics(targets_.is_regression())) {
      table.append(task_score_row(benchmark_, prefix + metric,
                                  estimate_task_score(metric, targets_.values, values, seed),
                                  std::ssize(values), std::ranges::count(covered_, 1)));
    }
    return table;
  }

  ResultTable items(const std::vector<Prediction>& predictions) const {
    const Numbers values = column(predictions, &Prediction::value);
    ResultTable table;
    table.add("benchmark", Texts(ids_.size(), benchmark_)).add("item", ids_);
    table.add("gold", named(targets_.values))
        .add("predicted", named(values))
        .add("covered", covered_);
    if (!targets_.is_regression())
      table.add("decision", column(predictions, &Prediction::decision));
    return table.add("error", item_errors(targets_.is_regression(), targets_.values, values));
  }

 private:
  static Numbers column(const std::vector<Prediction>& predictions, double Prediction::*member) {
    Numbers values;
    for (const auto& prediction : predictions) values.push_back(prediction.*member);
    return values;
  }

  Column::Values named(const Numbers& values) const {
    if (targets_.is_regression()) return values;
    Texts names;
    for (const double value : values)
      names.push_back(targets_.classes[static_cast<std::size_t>(value)]);
    return names;
  }

  std::string benchmark_;
  Targets targets_;
  Texts ids_;
  Integers covered_;  // 0 if a sentence failed to parse
};

Texts candidate_names(const Job& job) {
  Texts names;
  for (const Choice& candidate : job.candidates) {
    std::string& name = names.emplace_back();
    for (const auto& setting : candidate) {
      name.append(name.empty() ? "" : ", ")
          .append(setting->key->name)
          .append(" = ")
          .append(setting->text);
    }
  }
  return names;
}

class LearnerScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "task-scores";
  static constexpr int kVersion = 1;

  LearnerScoreStage(Planner& planner, std::string benchmark, const DataSplit& training,
                    const std::optional<DataSplit>& test, bool regression, std::size_t folds,
                    Texts candidates)
      : benchmark_(std::move(benchmark)),
        training_(training),
        test_(test),
        regression_(regression),
        candidates_(std::move(candidates)),
        seed_(planner.get(kSeed)),
        learner_(plan_learner(planner, training, regression, folds)) {
    // Which candidate wins is not known yet, so each gets its test examples.
    for_each_candidate(planner, [&] {
      inputs_.push_back({&plan_split_trees(planner, training),
                         test ? &plan_split_trees(planner, *test) : nullptr,
                         test ? &plan_examples(planner, *test, training, regression) : nullptr});
    });
  }

  void finish(H5Writer& result) const override {
    const Learned learned(learner_.artifact());
    const Inputs& inputs = inputs_[learned.chosen];
    const Targets targets = training_targets(*training_.data, regression_);
    const GoldItems training(benchmark_, training_, *inputs.training_trees, targets);
    ResultTable scores;
    if (test_) {
      const Matrix rows = Examples(inputs.test_examples->artifact()).rows();
      std::vector<Prediction> predictions;
      for (std::size_t i = 0; i < rows.rows(); ++i)
        predictions.push_back(predict(learned.machine, rows.row(i)));
      const GoldItems test(benchmark_, *test_, *inputs.test_trees,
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

 private:
  struct Inputs {
    const Stage *training_trees, *test_trees, *test_examples;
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
  bool regression_;
  Texts candidates_;
  std::uint64_t seed_;
  const Stage& learner_;
  std::vector<Inputs> inputs_;
};

class SimilarityScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "similarity-scores";
  static constexpr int kVersion = 1;

  SimilarityScoreStage(Planner& planner, std::string benchmark, const DataSplit& test)
      : benchmark_(std::move(benchmark)),
        test_(test),
        seed_(planner.get(kSeed)),
        trees_(plan_split_trees(planner, test)),
        examples_(plan_untrained_examples(planner, test)) {}

  void finish(H5Writer& result) const override {
    const MatrixD similarities = Examples(examples_.artifact()).similarities;
    std::vector<Prediction> predictions;
    for (std::size_t i = 0; i < similarities.rows(); ++i) {
      const auto row = similarities.row(i);
      predictions.push_back(
          {std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(row.size())});
    }
    const GoldItems test(benchmark_, test_, trees_, test_targets(*test_.data, {}));
    result.write_table("tables/scores", test.scores(predictions, "", seed_));
    result.write_table("tables/predictions", test.items(predictions));
  }

 private:
  std::string benchmark_;
  DataSplit test_;
  std::uint64_t seed_;
  const Stage &trees_, &examples_;
};

}  // namespace

ResultTable task_score_row(const std::string& benchmark, const std::string& metric,
                           const Measurement& score, std::int64_t items, std::int64_t covered) {
  return ResultTable()
      .add("benchmark", Texts{benchmark})
      .add("metric", Texts{metric})
      .add("value", Numbers{score.value})
      .add("n", Integers{items})
      .add("covered", Integers{covered})
      .add("ci_low", Numbers{score.low})
      .add("ci_high", Numbers{score.high});
}

const Stage& plan_learner_scores(Planner& planner, const std::string& benchmark,
                                 const DataSplit& training, const std::optional<DataSplit>& test,
                                 bool regression, std::size_t folds) {
  return planner.stage<LearnerScoreStage>(benchmark, training, test, regression, folds,
                                          candidate_names(planner.job()));
}

const Stage& plan_similarity_scores(Planner& planner, const std::string& benchmark,
                                    const DataSplit& test) {
  return planner.stage<SimilarityScoreStage>(benchmark, test);
}

}  // namespace syntagma
