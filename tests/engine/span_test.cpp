#include "syntagma/engine/span.hpp"

#include <numeric>

#include "engine/toy_job.hpp"

namespace syntagma {
namespace {

using Span = Execution;

TEST_F(Span, IsTheLongestChainOfStages) {
  // One shared stage, and then a model and its score for each of two runs.
  const auto job = plan("[sweep]\n'toy.scale' = [1, 2]");
  StageReports reports;
  for (const double seconds : {1, 5, 1, 3, 4})
    reports.push_back({.state = StageReport::State::done, .chain_seconds = seconds});
  EXPECT_EQ(span_by_stage(job->graph, reports), (Numbers{1, 0, 0, 3, 4}));
  reports[4].state = StageReport::State::waiting;
  EXPECT_EQ(span_by_stage(job->graph, reports), (Numbers{1, 5, 1, 0, 0}));
}

TEST_F(Span, CountsOneTaskOfARoundAndIsKeptForARerun) {
  run(sweep);
  const ResultTable stages = table("stages");
  EXPECT_GT(stages.numbers("chain_seconds")[0], 0);
  EXPECT_LT(stages.numbers("chain_seconds")[0], stages.numbers("seconds")[0]);
  const H5Reader results = open_results(out);
  const Numbers& shares = stages.numbers("span_seconds");
  EXPECT_GT(results.number("span_seconds"), std::accumulate(shares.begin(), shares.end(), 0.0));
  EXPECT_LT(results.number("span_seconds"), results.number("work_seconds"));
  run("");
  EXPECT_EQ(table("stages").numbers("chain_seconds")[0],
            plan("")->graph.nodes()[0].stage->artifact().manifest()->chain_seconds);
}

}  // namespace
}  // namespace syntagma
