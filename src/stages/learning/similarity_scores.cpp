// The stage "similarity-scores".
#include <numeric>

#include "stages/learning/gold_items.hpp"
#include "stages/learning/scores.hpp"

namespace syntagma {
namespace {

class SimilarityScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "similarity-scores";
  static constexpr int kVersion = 1;

  SimilarityScoreStage(Planner& planner, std::string benchmark, const DataSplit& test,
                       const TaskKind& task = find_task("similarity"))
      : benchmark_(std::move(benchmark)),
        test_(test),
        task_(task),
        seed_(planner.get(kSeed)),
        trees_(plan_split_trees(planner, test)),
        examples_(plan_untrained_examples(planner, test)),
        words_(examples_read_vectors(examples_) ? &plan_benchmark_words(planner) : nullptr) {}

  void finish(H5Writer& result) const override {
    const MatrixD similarities = Examples(examples_.artifact()).similarities;
    std::vector<Prediction> predictions;
    for (std::size_t i = 0; i < similarities.rows(); ++i) {
      const auto row = similarities.row(i);
      predictions.push_back(
          {std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(row.size())});
    }
    ResultTables tables;
    GoldItems{benchmark_, *test_.data, task_, test_targets(*test_.data, {}),
              covered_items(test_, trees_, words_)}
        .tabulate(predictions, "", seed_, tables);
    write_reported_tables(result, tables);
  }

  Estimate estimate() const override { return {.memory = covered_items_bytes(trees_, words_)}; }

 private:
  std::string benchmark_;
  DataSplit test_;
  const TaskKind& task_;
  std::uint64_t seed_;
  const Stage &trees_, &examples_;
  const Stage* words_;
};

}  // namespace

const Stage& plan_similarity_scores(Planner& planner, const std::string& benchmark,
                                    const DataSplit& test, const TaskKind& task) {
  if (task.ranks()) return planner.stage<SimilarityScoreStage>(benchmark, test, task);
  return planner.stage<SimilarityScoreStage>(benchmark, test);
}

}  // namespace syntagma
