// What a stage has stored is of its key's files, is whole, and outlives a failure.
#include <atomic>
#include <fstream>
#include <thread>

#include "engine/toy_job.hpp"
#include "syntagma/engine/execute.hpp"

namespace syntagma {
namespace {

const Key<Paths> kDigitsFile{"digits.file", {}, ""};

std::function<void(const Task&)> before_reading, after_reading;

/// Task i reads digit i of a file, and the score is the three as a number.
class DigitsStage : public Stage {
 public:
  static constexpr std::string_view kName = "digits";
  static constexpr int kVersion = 1;
  explicit DigitsStage(Planner& planner) : file_(planner.files(kDigitsFile).files.at(0).path) {}
  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(3); }
  void run(const Task& task, H5Writer& part) const override {
    if (before_reading) before_reading(task);
    const char digit = read_file(file_).at(task.index);
    if (digit == 'x') throw InputError({file_, 1}, "x is no digit", "mend it");
    part.set_number("digit", digit - '0');
    if (after_reading) after_reading(task);
    ++toy.tasks;
  }
  void finish(H5Writer& result) const override {
    double number = 0;
    for (std::size_t i = 0; i < artifact().parts(); ++i)
      number = 10 * number + artifact().part(i).number("digit");
    result.set_number("x", number);
  }

 private:
  fs::path file_;
};

class Checkpoints : public Execution {
 protected:
  void SetUp() override {
    toy = {};
    before_reading = after_reading = nullptr;
  }
  /// In place, and with the time that it had.
  void edit(const std::string& text) const {
    const auto written = fs::last_write_time(file);
    std::ofstream(file) << text;
    fs::last_write_time(file, written);
  }
  int run_digits() {
    JobPlan job(parse_job("digits.file = '" + file.native() + "'", "toy.toml"), out);
    build_graph(World(), job.graph, [&] {
      plan_runs(job, [](Planner& p) { p.report(p.stage<ToyScoreStage>(p.stage<DigitsStage>())); });
    });
    digits = job.graph.nodes()[0].stage->artifact();
    return run_job(World(), job, {}, {}).status;
  }
  void fail_at(std::size_t index) {
    before_reading = [=](const Task& task) {
      if (task.index == index) throw InputError("the parser took too long", "raise the limit");
    };
  }

  fs::path file = scratch.write("digits.txt", "123");
  Artifact digits;
};

TEST_F(Checkpoints, AnEditThatKeepsSizeAndTimeIsAnotherInput) {
  run_digits();
  edit("456");
  run_digits();
  EXPECT_EQ(scores(), Numbers{456});
}

TEST_F(Checkpoints, APartFromAnotherDivisionOfItsRoundIsMadeAgain) {
  fail_at(0);
  run_digits();
  digits.write_part({0, 1}, 2, [](H5Writer& part) { part.set_number("digit", 9); });
  before_reading = nullptr;
  EXPECT_EQ(run_digits(), 0);
  EXPECT_EQ(scores(), Numbers{123});
}

TEST_F(Checkpoints, ATouchedOrCopiedFileCostsNoWork) {
  run_digits();
  fs::last_write_time(file, fs::file_time_type::clock::now());
  run_digits();
  file = scratch.write("copy.txt", "123");
  run_digits();
  EXPECT_EQ(toy.tasks, 3);
}

TEST_F(Checkpoints, AnEditDuringTheJobFailsItAndStoresNothingOfTheEdit) {
  before_reading = [&](const Task& task) {
    if (task.index == 1) edit("999");
  };
  EXPECT_EQ(run_digits(), 2);
  EXPECT_NE(table("runs").texts("error")[0].find("digits.txt: was changed"), std::string::npos);
  EXPECT_EQ(digits.existing_parts().size(), 1U);
  before_reading = nullptr;
  edit("123");
  EXPECT_EQ(run_digits(), 0);
  EXPECT_EQ(scores(), Numbers{123});
}

TEST_F(Checkpoints, AnEditThatIsUndoneWithinOneTaskRepeatsTheTask) {
  before_reading = [&](const Task&) {
    if (toy.tasks == 1) edit("999");
  };
  after_reading = [&](const Task&) {
    if (toy.tasks == 1) edit("123");
  };
  EXPECT_EQ(run_digits(), 0);
  EXPECT_EQ(scores(), Numbers{123});
  EXPECT_EQ(toy.tasks, 4);
}

TEST_F(Checkpoints, AnEditDuringPlanningIsRefused) {
  Graph graph(out);
  const auto build = [&] {
    graph.sources().file(file, {});
    edit("999");
  };
  EXPECT_TRUE(test::refuses([&] { build_graph(World(), graph, build); }, {"was changed"}));
}

TEST_F(Checkpoints, AFailureKeepsTheFinishedTasksAndTheirWarnings) {
  after_reading = [](const Task& task) { warn({}, "task " + std::to_string(task.index)); };
  fail_at(2);
  EXPECT_EQ(run_digits(), 2);
  before_reading = nullptr;
  testing::internal::CaptureStderr();
  EXPECT_EQ(run_digits(), 0);
  EXPECT_NE(testing::internal::GetCapturedStderr().find("warning: task 0"), std::string::npos);
  EXPECT_EQ(toy.tasks, 3);
  EXPECT_EQ(digits.manifest()->warnings, (Texts{"task 0", "task 1", "task 2"}));
  EXPECT_EQ(digits.own_files().size(), 5U);
}

TEST_F(Checkpoints, PartsOfAFaultyFileGoSinceItsMendedFormHasAnotherKey) {
  edit("12x");
  EXPECT_EQ(run_digits(), 2);
  EXPECT_FALSE(fs::exists(digits.folder()));
}

TEST_F(Checkpoints, APartLostDuringItsStageIsMadeAgain) {
  after_reading = [&](const Task&) {
    if (toy.tasks == 2) fs::remove(digits.path_of({0, 0}));
  };
  EXPECT_EQ(run_digits(), 0);
  EXPECT_EQ(scores(), Numbers{123});
  EXPECT_EQ(toy.tasks, 4);
}

TEST_F(Checkpoints, DamageThatAReaderFindsIsRebuiltByTheNextJobAndNothingElseIs) {
  run_digits();
  const fs::path part = digits.path_of({0, 1});
  const auto written = fs::last_write_time(part);
  std::string bytes = read_file(part);
  bytes.back() ^= 1;
  write_file(part, bytes);
  fs::last_write_time(part, written);
  std::this_thread::sleep_for(std::chrono::milliseconds(20));  // a tick of the files' clock
  EXPECT_THROW(digits.part(1), DamagedFile);
  EXPECT_EQ(run_digits(), 0);
  EXPECT_EQ(digits.part(1).number("digit"), 2);
  EXPECT_EQ(toy.tasks, 4);
}

TEST_F(Checkpoints, NoCollectorStartsUntilAJobHasGathered) {
  const auto job = plan("");
  bool refused = false;
  const auto conclude = [&](const StageReports&) {
    refused = test::refuses([&] { CollectorLock{out}; }, {"a job is running"});
  };
  execute(World(), job->graph, {.conclude = conclude});
  EXPECT_TRUE(refused);
  EXPECT_NO_THROW(CollectorLock{out});
}

TEST_F(Checkpoints, AJobWaitsForACollector) {
  run("");
  std::optional<CollectorLock> lock(out);
  std::atomic<bool> ended = false;
  std::jthread job([&] { ended = run("toy.rounds = 1") == 0; });
  while (!has_live_job(out) && !ended) std::this_thread::yield();
  std::this_thread::sleep_for(std::chrono::milliseconds(200));
  EXPECT_FALSE(ended);
  lock.reset();
  job.join();
  EXPECT_TRUE(ended);
}

TEST_F(Checkpoints, AKilledJobsStatusFileGoesAndAUsersFileStays) {
  run("");
  const std::string process = "2147483646";
  const fs::path killed = scratch.write("out/running/" + host_name() + "-" + process,
                                        host_name() + "\t" + process + "\t\n");
  const fs::path own = scratch.write("out/running/times.tsv", "a\tb\tc\n");
  run("");
  EXPECT_FALSE(fs::exists(killed));
  EXPECT_TRUE(fs::exists(own));
}

}  // namespace
}  // namespace syntagma
