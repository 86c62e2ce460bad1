// The planner, scheduler and gather, on toy stages whose calls can be counted.
#include <cmath>

#include "engine/toy_job.hpp"
#include "syntagma/engine/merge.hpp"

namespace syntagma {
namespace {

TEST_F(Execution, IgnoredSettingsCollapseAndSharedStagesRunOnce) {
  EXPECT_EQ(run(sweep), 0);
  EXPECT_EQ(scores(), (Numbers{64, 128, -64}));
  EXPECT_EQ(table("runs").texts("toy.model"), (Texts{"scaled", "scaled", "plain"}));
  EXPECT_TRUE(std::isnan(table("runs").numbers("toy.scale")[2]));
  EXPECT_EQ(toy.tasks, 12);
}

TEST_F(Execution, ARerunDoesNothingAndAWiderSweepOnlyWhatIsNew) {
  run(sweep);
  const Texts ids = table("runs").texts("run");
  run(sweep);
  EXPECT_EQ(table("stages").integers("cached"), Integers(7, 1));
  EXPECT_EQ(toy.models, 3);
  run("[sweep]\n'toy.scale' = [1, 2, 3]");
  EXPECT_EQ(scores(), (Numbers{64, 128, 192}));
  EXPECT_EQ(table("runs").texts("run")[1], ids[1]);
  EXPECT_EQ(toy.models, 4);
  EXPECT_EQ(toy.tasks, 12);
}

TEST_F(Execution, AKeyAddedLaterOrWrittenAtItsDefaultKeepsArtifactsValid) {
  run("");
  toy.later_release = true;
  run("toy.rounds = 6");
  EXPECT_EQ(toy.tasks, 12);
  run("toy.later = 1");
  EXPECT_EQ(toy.tasks, 24);
}

TEST_F(Execution, ASweepOfAKeyThatNoRunReadsIsRefused) {
  EXPECT_TRUE(test::refuses([&] { plan("toy.model = 'plain'\n[sweep]\n'toy.scale' = [1, 2]"); },
                            {"toy.toml:3", "no run reads toy.scale"}));
}

TEST_F(Execution, AKeyThatAnOverrideLeavesUnreadLeavesTheSweep) {
  const auto job = plan(sweep, {"toy.model=plain"});
  EXPECT_EQ(job->runs.size(), 1U);
  EXPECT_EQ(plan(to_toml(job->job))->folder, job->folder);
}

TEST_F(Execution, ResumesAfterAnyTaskWithoutRepeatingOne) {
  for (int stop = 0; stop < 12; ++stop) {
    fs::remove_all(out);
    toy = {.fail_after = stop};
    EXPECT_EQ(run(""), 1);
    toy.fail_after = -1;
    EXPECT_EQ(run(""), 0);
    EXPECT_EQ(scores(), Numbers{64});
    EXPECT_EQ(toy.tasks, 12);
  }
  EXPECT_TRUE(plan("")->graph.nodes()[0].stage->artifact().existing_parts().empty());
}

TEST_F(Execution, AFailedRunIsARowAndTheOthersFinish) {
  const std::string job = "[sweep]\n'toy.scale' = [0, 2]";
  EXPECT_EQ(run(job), 2);
  EXPECT_EQ(table("runs").texts("status"), (Texts{"failed", "done"}));
  EXPECT_EQ(table("runs").texts("error")[0], "toy.txt:5: the scale is zero; raise it");
  EXPECT_EQ(scores(), Numbers{128});
  EXPECT_FALSE(fs::exists(plan(job)->graph.nodes()[1].stage->artifact().folder()));
}

TEST_F(Execution, DamageIsRebuiltEvenIfSizeAndTimeAreUnchanged) {
  run("");
  const fs::path file = plan("")->graph.nodes()[0].stage->artifact().folder() / "result.h5";
  const auto written = fs::last_write_time(file);
  std::string bytes = read_file(file);
  bytes.back() ^= 1;
  write_file(file, bytes);
  fs::last_write_time(file, written);
  EXPECT_EQ(run("toy.scale = 3"), 0);
  EXPECT_EQ(scores(), Numbers{192});
  EXPECT_EQ(toy.tasks, 24);

  fs::resize_file(file, 100);
  EXPECT_EQ(run(""), 0);
  EXPECT_EQ(toy.tasks, 36);
}

TEST_F(Execution, ModelsThatAreNotKeptGoAndAreNotTrainedAgain) {
  const std::string job = "[sweep]\n'toy.scale' = { from = 1, to = 101, step = 1 }";
  run(job);
  run(job);
  EXPECT_EQ(toy.models, 101);
  EXPECT_EQ(scores().back(), 101 * 64);
  EXPECT_EQ(std::distance(fs::directory_iterator(out / "artifacts"), {}), 102);
}

TEST_F(Execution, AModelThatAnotherJobDiscardsWhileItIsWrittenIsMadeAgain) {
  toy.rival = true;
  EXPECT_EQ(run("output.keep_models = false"), 0);
  EXPECT_EQ(scores(), Numbers{64});
  EXPECT_EQ(toy.models, 2);
}

TEST_F(Execution, ALargeSweepLeavesTheModelsThatAnotherJobKeeps) {
  run("toy.scale = 7");
  run("[sweep]\n'toy.scale' = { from = 1, to = 101, step = 1 }");
  run("[sweep]\n'toy.scale' = { from = 2, to = 103, step = 1 }");
  EXPECT_EQ(artifacts_of_run(plan("toy.scale = 7")->folder, "").size(), 3U);
  EXPECT_EQ(std::distance(fs::directory_iterator(out / "artifacts"), {}), 1 + 103 + 1);
}

TEST_F(Execution, ShardsAndAGatherGiveTheWholeJob) {
  const auto job = plan(sweep);
  EXPECT_EQ(run_job(World(), *job, shared_stages(*job, 2), {}).status, 0);
  EXPECT_EQ(toy.tasks, 12);
  EXPECT_EQ(toy.models, 0);
  run_job(World(), *job, shard_stages(*job, 1, 2), {});
  EXPECT_EQ(gather_job(World(), *job, {}).status, 1);
  EXPECT_EQ(table("runs").texts("status"), (Texts{"waiting", "done", "done"}));
  run_job(World(), *job, shard_stages(*job, 0, 2), {});
  EXPECT_EQ(gather_job(World(), *job, {}).status, 0);
  EXPECT_EQ(scores(), (Numbers{64, 128, -64}));
}

TEST_F(Execution, AJobThatCannotFitIsRefusedBeforeAnyWork) {
  EXPECT_TRUE(test::refuses([&] { run("limits.memory = '2M'"); },
                            {"doubling", "lower toy.rounds", "limits.memory"}));
  EXPECT_FALSE(fs::exists(out));
}

TEST_F(Execution, MergedResultsHaveEachRunOnceAndAColumnForWhatDiffered) {
  std::vector<fs::path> files;
  for (const char* job : {"toy.rounds = 2", "[sweep]\n'toy.scale' = [1, 2]", "toy.scale = 2"}) {
    run(job);
    files.push_back(plan(job)->folder);
  }
  merge_results(files, scratch.path() / "all.h5", {});
  const H5Reader merged = open_results(scratch.path() / "all.h5");
  const ResultTable rows = with_settings(merged.read_table("scores"), merged.read_table("runs"));
  EXPECT_EQ(rows.numbers("value"), (Numbers{4, 64, 128}));
  EXPECT_EQ(rows.numbers("toy.rounds"), (Numbers{2, 6, 6}));
  EXPECT_EQ(rows.numbers("toy.scale"), (Numbers{1, 1, 2}));
  EXPECT_EQ(merged.read_table("stages").rows(), 8U);
  EXPECT_EQ(artifacts_of_run(merged.path(), "toy.rounds=2").at(0).result().number("x"), 4);

  merge_results({merged.path(), files[1]}, scratch.path() / "again.h5", {});
  const ResultTable jobs = open_results(scratch.path() / "again.h5").read_table("jobs");
  ASSERT_EQ(jobs.rows(), 3U);
  EXPECT_EQ(jobs.texts("job")[2], to_toml(plan("toy.scale = 2")->job));
  EXPECT_EQ(jobs.texts("runs")[1], rows.texts("run")[1] + "," + rows.texts("run")[2]);
}

}  // namespace
}  // namespace syntagma
