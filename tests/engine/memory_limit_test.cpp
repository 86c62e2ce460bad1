#include "syntagma/engine/memory_limit.hpp"

#include "support/support.hpp"
#include "syntagma/engine/execute.hpp"

namespace syntagma {
namespace {

constexpr double kGiB = 1 << 30;

class HungryStage : public Stage {
 public:
  static constexpr std::string_view kName = "hungry";
  static constexpr int kVersion = 1;
  HungryStage(Planner&, double gibibytes, double tasks)
      : estimate_{.memory = gibibytes * kGiB, .knob = "toy.size", .tasks = tasks} {}
  Estimate estimate() const override { return estimate_; }

 private:
  Estimate estimate_;
};

class MemoryLimit : public ::testing::Test {
 protected:
  /// `stages` have their GiB and their tasks.
  void check(const std::vector<std::pair<double, double>>& stages, NodeAllowance node,
             const std::string& job = "") const {
    JobPlan plan(parse_job(job, "toy.toml", {}), scratch.path() / "out");
    plan_runs(plan, [&](Planner& planner) {
      for (const auto& [gibibytes, tasks] : stages) planner.stage<HungryStage>(gibibytes, tasks);
    });
    check_memory(plan.graph, plan.job, survey(plan.graph, true), {&node, 1});
  }

  test::Scratch scratch;
  const NodeAllowance eight_ranks{.shared = 16 * kGiB, .ranks = 8};
};

TEST_F(MemoryLimit, BusyRanksShareTheirNode) {
  EXPECT_NO_THROW(check({{2, 100}}, eight_ranks));
  EXPECT_TRUE(test::refuses(
      [&] {
        check({{3, 100}}, eight_ranks);
      },
      {"3.0 GiB on each of 8 ranks", "limit is 2.0 GiB", "at most 5 on a node", "lower toy.size"}));
}

TEST_F(MemoryLimit, IdleRanksLeaveTheirShareToTheOthers) {
  EXPECT_NO_THROW(check({{15, 1}}, eight_ranks));
  EXPECT_NO_THROW(check({{5, 3}}, eight_ranks));
  EXPECT_TRUE(test::refuses([&] { check({{17, 1}}, eight_ranks); }, {"on one rank", "16 GiB"}));
}

TEST_F(MemoryLimit, TheStagesOfASweepRunSideBySide) {
  EXPECT_NO_THROW(check({{9, 1}, {1, 1}, {6, 1}}, eight_ranks));
  EXPECT_TRUE(test::refuses([&] { check({{9, 1}, {8, 1}}, eight_ranks); }, {"each of 2 ranks"}));
}

TEST_F(MemoryLimit, ALimitOnAProcessIsNeitherSharedNorLent) {
  const NodeAllowance node{.shared = 64 * kGiB, .per_rank = 2 * kGiB, .ranks = 8};
  EXPECT_NO_THROW(check({{2, 100}}, node));
  EXPECT_TRUE(test::refuses([&] { check({{3, 1}}, node); }, {"limit is 2.0 GiB"}));
}

TEST_F(MemoryLimit, AStatedLimitStandsInForTheNodes) {
  EXPECT_NO_THROW(check({{20, 100}}, eight_ranks, "limits.memory = '20G'"));
}

TEST_F(MemoryLimit, ACommandWithoutAJobIsCheckedToo) {
  const auto run = [&] {
    run_stages(
        World(), scratch.path() / "result", {},
        [](Planner& planner) { planner.stage<HungryStage>(1e6, 1.0); }, [] {});
  };
  EXPECT_TRUE(test::refuses(run, {"hungry", "--memory"}));
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

}  // namespace
}  // namespace syntagma
