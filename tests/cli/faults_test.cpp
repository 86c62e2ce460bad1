// Kills, full disks and rival jobs. SYNTAGMA_KILLS sets the number of kills.
#include <chrono>
#include <csignal>
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <thread>

#include "support/demo.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/store/artifact.hpp"

namespace syntagma::test {
namespace {

namespace fs = std::filesystem;
using Faults = DemoJobs;

// The process ids of a launch's ranks, from the children of mpirun's threads, which may end
// meanwhile.
std::vector<pid_t> ranks_of(pid_t launcher) {
  std::vector<pid_t> ranks;
  std::error_code ended;
  for (fs::directory_iterator thread("/proc/" + std::to_string(launcher) + "/task", ended), end;
       !ended && thread != end; thread.increment(ended)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;) ranks.push_back(child);
  }
  return ranks;
}

std::size_t files_in(const fs::path& folder, std::set<std::string>& seen) {
  std::error_code changing;
  for (fs::recursive_directory_iterator entry(folder, changing), end; !changing && entry != end;
       entry.increment(changing)) {
    if (!PendingFile::is_pending(*entry)) seen.insert(entry->path());
  }
  return seen.size();
}

void expect_every_file_readable(const fs::path& folder) {
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == ".h5") {
      EXPECT_NO_THROW(verify_seal(entry); H5Reader(entry).list("/")) << entry.path();
    } else if (entry.path().filename() == "manifest.tsv") {
      EXPECT_NO_THROW(read_manifest(entry)) << entry.path();
    }
  }
}

// A moment is a number of files written and a short pause, so that kills fall in every stage
// however fast the machine is.
TEST_F(Faults, AfterAKillOfAnyRankAtAnyMomentTheSameCommandGivesTheSameScores) {
  const char* wanted = std::getenv("SYNTAGMA_KILLS");
  const std::size_t kills = wanted != nullptr ? std::stoul(wanted) : 6;
  const std::string encoder = "encoder.command=['python3', '" +
                              source_path("tests/support/stand_in_encoder.py").native() + "', '8']";
  const std::vector<Words> jobs{
      job("verbs", out), job("trees", out),
      job("verbs", out, {"vectors.method=pv", "vectors.epochs=3"}),
      job("verbs", out,
          {encoder, "vectors.method=encoder", "phrases.adjectives=full",
           "sweep.verbs.model=['full + encoder']"}),
      job("trees", out,
          {encoder, "vectors.method=encoder", "sweep.kernel.kind=['stk0']", "term.labels.kind=wl",
           "tune.term.labels.weight=[0.5, 1]"})};
  std::vector<std::string> expected;
  std::vector<std::size_t> files;
  for (const Words& words : jobs) {
    fs::remove_all(out);
    ASSERT_EQ(syntagma(words).status, 0);
    expected.push_back(numbers_of(out));
    std::set<std::string> seen;
    files.push_back(files_in(out / "artifacts", seen));
  }

  std::map<std::string, int> interrupted;
  std::size_t landed = 0;
  for (std::size_t trial = 0; landed < kills && trial < 2 * kills + 6; ++trial) {
    Random random(1, "kill", trial);
    const std::size_t which = trial % jobs.size();
    fs::remove_all(out);
    Process launch(command_of(jobs[which], 2));
    const std::size_t moment = 1 + random.below(files[which]);
    std::set<std::string> seen;
    eventually([&] { return files_in(out / "artifacts", seen) >= moment; });
    std::this_thread::sleep_for(std::chrono::microseconds(random.below(5000)));
    const std::vector<pid_t> ranks = ranks_of(launch.id());
    if (!ranks.empty()) ::kill(ranks[random.below(ranks.size())], SIGKILL);
    if (launch.wait().status == 0) continue;  // it had ended already
    ++landed;

    expect_every_file_readable(out);
    for (const auto& folder : fs::directory_iterator(out / "artifacts")) {
      if (!Artifact(folder).manifest()) ++interrupted[Artifact(folder).stage()];
    }
    const Finished resumed = syntagma(jobs[which], 2);
    ASSERT_EQ(resumed.status, 0) << "trial " << trial << ": " << resumed.err;
    EXPECT_EQ(occurrences(resumed.err, "damaged"), 0U) << resumed.err;
    EXPECT_EQ(numbers_of(out), expected[which]) << "trial " << trial;
  }
  EXPECT_EQ(landed, kills);
  for (const auto& [stage, count] : interrupted)
    std::cout << stage << " was interrupted " << count << " times\n";
}

TEST_F(Faults, WhenFilesCannotGrowTheJobFailsCleanlyAndLaterResumes) {
  ASSERT_EQ(syntagma(job("verbs", out / "whole")).status, 0);
  for (const std::string bytes : {"3000", "20000", "60000"}) {
    Words command = command_of(job("verbs", out / "full"));
    command.insert(command.begin(), {"prlimit", "--fsize=" + bytes});
    const Finished run = Process(command).wait();
    EXPECT_EQ(run.status, 1) << run.err;
    EXPECT_GT(occurrences(run.err, "File too large"), 0U) << run.err;
    expect_every_file_readable(out / "full");
  }
  EXPECT_EQ(syntagma(job("verbs", out / "full")).status, 0);
  EXPECT_EQ(numbers_of(out / "full"), numbers_of(out / "whole"));
}

TEST_F(Faults, TwoJobsMayShareAFolder) {
  const Words overrides{"vectors.method=pv", "vectors.epochs=3", "output.keep_models=false"};
  ASSERT_EQ(syntagma(job("verbs", out / "alone", overrides)).status, 0);
  Process first(command_of(job("verbs", out / "both", overrides))),
      second(command_of(job("verbs", out / "both", overrides)));
  for (const Finished& run : {first.wait(), second.wait()}) EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(numbers_of(out / "both"), numbers_of(out / "alone"));
}

}  // namespace
}  // namespace syntagma::test
