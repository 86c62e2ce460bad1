// `syntagma run` and the commands that look after its output.
#include "support/demo.hpp"
#include "syntagma/core/files.hpp"

namespace syntagma::test {
namespace {

namespace fs = std::filesystem;
using RunCommand = DemoJobs;

TEST_F(RunCommand, AnyNumberOfRanksGivesIdenticalResults) {
  for (const std::string half : {"verbs", "trees"}) {
    const Finished alone = syntagma(job(half, out / half));
    ASSERT_EQ(alone.status, 0) << alone.err;
    const std::string expected = numbers_of(out / half);
    EXPECT_GT(occurrences(expected, "\n"), 100U);
    for (const int ranks : {1, 2, 3, 4}) {
      const fs::path folder = out / (half + std::to_string(ranks));
      const Finished spread = syntagma(job(half, folder), ranks);
      EXPECT_EQ(spread.status, 0) << spread.err;
      EXPECT_EQ(spread.out, alone.out);
      EXPECT_EQ(numbers_of(folder), expected) << half << " on " << ranks;
      EXPECT_EQ(H5Reader(folder / "results.h5").integer("ranks"), ranks);
    }
  }
}

TEST_F(RunCommand, BadInputOnOneWorkerGivesOneMessageStatusTwoAndNoArtifact) {
  const std::string word = "\tx\tx\tNOUN\tNN\t_\t";
  const std::string good = "1" + word + "0\troot\t_\t_\n\n";
  const std::pair<std::string, std::string> faults[] = {
      {good + "1\tonly\tthree\n", "corpus-z.conllu:3"},
      {good + "1" + word + "7\tdep\t_\t_\n", "corpus-z.conllu:3"},
      {good + "1" + word + "2\tdep\t_\t_\n2" + word + "1\tdep\t_\t_\n", "cycle"},
      {std::string("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x4b\x4c", 12), "corpus-z.conllu"}};
  for (const auto& [text, named] : faults) {
    write_file(data / "corpus-z.conllu", text);
    const Finished run = syntagma(job("verbs", out), 3);
    EXPECT_EQ(run.status, 2);
    EXPECT_EQ(occurrences(run.err, "syntagma: error:"), 1U) << run.err;
    EXPECT_EQ(occurrences(run.err, named), 1U) << run.err;
    for (const auto& artifact : fs::directory_iterator(out / "artifacts")) {
      EXPECT_TRUE(fs::exists(artifact.path() / "manifest.tsv")) << artifact.path();
    }
  }
  const std::string status = syntagma({"status", out}).out;
  EXPECT_EQ(occurrences(status, "0 done, 0 running, 0 waiting, 5 failed"), 4U) << status;
  EXPECT_EQ(occurrences(status, "cycle"), 1U) << status;
}

TEST_F(RunCommand, AnUnknownKeyIsRefusedOnceBeforeAnyWork) {
  const fs::path file = scratch.write("job.toml", "[verbs]\nrnak = 3\n");
  const Finished run = syntagma({"run", file, "--out", out}, 2);
  EXPECT_EQ(run.status, 2);
  EXPECT_EQ(
      occurrences(run.err, "job.toml:2: unknown key 'verbs.rnak'; did you mean 'verbs.rank'?"), 1U)
      << run.err;
  EXPECT_FALSE(fs::exists(out));
}

TEST_F(RunCommand, RanksThatMpiDoesNotConnectAreRefused) {
  for (const char* launcher : {"SLURM_STEP_NUM_TASKS=4", "PMI_SIZE=4"}) {
    Words command = command_of(job("verbs", out));
    command.insert(command.begin(), {"setsid", "--wait", "env", launcher});
    const Finished run = Process(command).wait();
    EXPECT_EQ(run.status, 2);
    EXPECT_EQ(occurrences(run.err, "4 processes that MPI does not connect"), 1U) << run.err;
  }
}

TEST_F(RunCommand, ADryRunSaysWhatIsCachedAndWhyNot) {
  const auto dry_run = [&](const std::string& rank) {
    Words words = job("verbs", out, {"verbs.model=cp", "verbs.rank=" + rank});
    words.emplace_back("--dry-run");
    return syntagma(words).out;
  };
  EXPECT_GT(occurrences(dry_run("2"), "to run: never run"), 3U);
  EXPECT_FALSE(fs::exists(out));
  syntagma(job("verbs", out, {"verbs.model=cp", "verbs.rank=2"}));
  EXPECT_EQ(occurrences(dry_run("2"), "to run:"), 1U);  // in the summary
  EXPECT_EQ(occurrences(dry_run("3"), "to run: verbs.rank is 3, was 2"), 1U) << dry_run("3");
}

TEST_F(RunCommand, TreesAreMadeAgainIfWordNetsContentChanges) {
  const auto stages_with = [&](const std::string& folder, const std::string& exceptions) {
    scratch.write(folder + "/index.noun", "goose n\n");
    const fs::path file = scratch.write(folder + "/noun.exc", exceptions);
    Words command = command_of(job("trees", out));
    command.insert(command.begin(), {"env", "WNSEARCHDIR=" + file.parent_path().native()});
    command.emplace_back("--gather");
    Process(command).wait();
    return table_of(out, "artifacts").texts("path");
  };
  const Texts first = stages_with("here", "geese goose\n");
  EXPECT_EQ(stages_with("moved", "geese goose\n"), first);
  EXPECT_NE(stages_with("here", "geese gander\n"), first);
}

TEST_F(RunCommand, GcRemovesOnlyWhatNoResultUses) {
  syntagma(job("verbs", out, {"verbs.model=full"}));
  const fs::path first = fs::directory_iterator(out / "jobs")->path();
  syntagma(job("verbs", out, {"verbs.model=add"}));
  EXPECT_EQ(occurrences(syntagma({"gc", out}).out, "removed 0 "), 1U);

  fs::remove_all(first);
  const auto artifacts = [&] {
    return static_cast<std::size_t>(std::distance(fs::directory_iterator(out / "artifacts"), {}));
  };
  const std::size_t before = artifacts(), used = table_of(out, "artifacts").rows();
  ASSERT_GT(before, used);
  EXPECT_EQ(occurrences(syntagma({"gc", out, "--dry-run"}).out, "/artifacts/"), before - used);
  EXPECT_EQ(artifacts(), before);
  EXPECT_EQ(syntagma({"gc", out}).status, 0);
  syntagma(job("verbs", out, {"verbs.model=add"}));
  EXPECT_EQ(artifacts(), used);
  EXPECT_EQ(table_of(out, "stages").integers("cached"), Integers(used, 1));
}

TEST_F(RunCommand, CsvKeepsAFormulaAsText) {
  const fs::path file = scratch.write("job.toml", R"job(corpus.files = "data/corpus-*.conllu"
vectors.dimensions = 8
verbs.model = "add"
[[benchmark]]
name = '=SUM(1,"2")'
test = "data/pairs.txt")job");
  ASSERT_EQ(syntagma({"run", file, "--out", out}).status, 0);
  EXPECT_EQ(occurrences(syntagma({"export", out}).out, R"csv(,"'=SUM(1,""2"")",spearman,)csv"), 1U);
}

TEST(Documentation, ListsTheJobKeysThatTheProgramHas) {
  EXPECT_EQ(read_file(source_path("docs/job-keys.md")), syntagma({"keys"}).out)
      << "run: syntagma keys > docs/job-keys.md";
}

}  // namespace
}  // namespace syntagma::test
