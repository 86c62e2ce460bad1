// The stage "mean-scores".
#include <cmath>

#include "stages/learning/gold_items.hpp"
#include "stages/learning/scores.hpp"
#include "syntagma/core/string_index.hpp"

namespace syntagma {
namespace {

class MeanScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "mean-scores";
  static constexpr int kVersion = 1;

  MeanScoreStage(Planner&, std::string name, std::vector<const Stage*> scores)
      : name_(std::move(name)), scores_(std::move(scores)) {}

  void finish(H5Writer& result) const override {
    ResultTable all, means;
    for (const Stage* stage : scores_)
      all.append(stage->artifact().result().read_table("tables/scores"));
    const Texts& metrics = all.texts("metric");
    for (const auto& metric : StringIndex(metrics).strings()) {
      double sum = 0, count = 0;
      std::int64_t items = 0, covered = 0;
      for (std::size_t i = 0; i < metrics.size(); ++i) {
        if (metrics[i] != metric) continue;
        sum += all.numbers("value")[i];
        items += all.integers("n")[i];
        covered += all.integers("covered")[i];
        ++count;
      }
      if (count > 1)
        means.append(task_score_row(name_, metric, {sum / count, NAN, NAN}, items, covered));
    }
    result.write_table("tables/scores", means);
  }

 private:
  std::string name_;
  std::vector<const Stage*> scores_;
};

}  // namespace

const Stage& plan_mean_scores(Planner& planner, const std::string& name,
                              const std::vector<const Stage*>& scores) {
  return planner.stage<MeanScoreStage>(name, scores);
}

}  // namespace syntagma
