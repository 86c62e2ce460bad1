// `syntagma init`, and the jobs that it writes.
#include "support/demo.hpp"
#include "syntagma/core/files.hpp"

namespace syntagma {
namespace {

class Init : public test::DemoJobs {
 protected:
  /// Puts the demo's data where the jobs look for a corpus and the public benchmarks.
  void SetUp() override {
    DemoJobs::SetUp();
    scratch.write("corpus/0.conllu", read_file(data / "corpus-0.conllu"));
    scratch.write("eval/gs11/GS2011data.txt", read_file(data / "senses.txt"));
    scratch.write("eval/ks14/svo_diff_emnlp2013_turk.txt", read_file(data / "pairs.txt"));
  }

  test::Finished run_job() const {
    test::Words command = test::command_of({"run", file, "--out", out});
    command.insert(command.begin(), {"env", "SYNTAGMA_DATA=" + scratch.path().native(),
                                     "SYNTAGMA_PARSERS=" + scratch.path().native()});
    return test::Process(command).wait();
  }

  const std::filesystem::path file = scratch.path() / "job.toml";
};

TEST_F(Init, TheVerbJobRunsAndItsSharedVectorsExportWithoutNamingARun) {
  ASSERT_EQ(test::syntagma({"init", "verbs", "-o", file}).status, 0);
  EXPECT_NE(read_file(file).find("# The length of a vector.\ndimensions = 100\n"),
            std::string::npos);
  const test::Finished run = run_job();
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(table_of(out, "runs").texts("status"), Texts(5, "done"));

  const std::string shared = scratch.path() / "shared", named = scratch.path() / "named";
  ASSERT_EQ(test::syntagma({"export", out, "--stage", "word-vectors", "-o", shared}).status, 0);
  test::syntagma(
      {"export", out, "--stage", "word-vectors", "--run", "verbs.model=add", "-o", named});
  EXPECT_EQ(read_file(shared), read_file(named));
  const test::Finished unclear = test::syntagma({"export", out, "--stage", "verbs", "-o", shared});
  EXPECT_EQ(unclear.status, 2);
  EXPECT_EQ(test::occurrences(unclear.err, "pick one with --run"), 1U) << unclear.err;
}

TEST_F(Init, TheTreeJobRuns) {
  ASSERT_EQ(test::syntagma({"init", "trees", "-o", file}).status, 0);
  const std::string questions =
      "HUM:ind Who wrote it\nLOC:city Where is Rome\nHUM:ind Who wrote that\nLOC:city Where is "
      "Oslo\n";
  scratch.write("eval/trec/train_5500.label", questions);
  scratch.write("eval/trec/TREC_10.label", questions);
  scratch.write("spacy/command", test::source_path("tests/support/stand-in-spacy").native());
  const test::Finished run = run_job();
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(table_of(out, "scores").numbers("value"), Numbers(4, 1.0));
}

TEST_F(Init, AFileIsNeverReplaced) {
  scratch.write("job.toml", "mine");
  EXPECT_EQ(test::syntagma({"init", "-o", file}).status, 2);
  EXPECT_EQ(read_file(file), "mine");
}

}  // namespace
}  // namespace syntagma
