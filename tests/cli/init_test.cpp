// `syntagma init`, and the jobs that it writes.
#include <algorithm>

#include "support/demo.hpp"
#include "support/parsed.hpp"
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

TEST_F(Init, TheEncodersVerbAndPhraseJobsRun) {
  for (const char* name :
       {"ellipsis/ELLDIS.txt", "ellipsis/ELLSIM.txt", "ml10/mitchell_data.txt"}) {
    scratch.write(std::string("eval/") + name,
                  "owner::n run::v agency::n and chef::n does too\tchef whisk egg\t1\n"
                  "young::j lamb::n\tprivate::j agency::n\t2\n");
  }
  scratch.write(
      "eval/relpron/relpron.test",
      "SBJ chef_N: owner_N that whisk_V egg_N\nOBJ lamb_N: egg_N that farmer_N raise_V\n");
  scratch.write("corpus/1.conllu", test::parsed("chef/NN/2/nsubj sleep/VB/0/root") +
                                       test::parsed("lamb/NN/2/nsubj sleep/VB/0/root"));
  const std::string encoder = "command = ['python3', '" +
                              test::source_path("tests/support/stand_in_encoder.py").native() +
                              "', '8']";
  for (const char* kind : {"encoder-verbs", "encoder-phrases"}) {
    const auto written = scratch.path() / (std::string(kind) + ".toml");
    ASSERT_EQ(test::syntagma({"init", kind, "-o", written}).status, 0);
    std::string job = read_file(written);
    const auto replace = [&](std::string_view old, std::string_view with) {
      job.replace(job.find(old), old.size(), with);
    };
    replace("model = \"Xenova/all-MiniLM-L6-v2\"", encoder);
    replace("min_noun_count = 20", "min_noun_count = 1");
    replace("per_verb = 300", "per_verb = 10");
    scratch.write("job.toml", job);
    const test::Finished run = run_job();
    ASSERT_EQ(run.status, 0) << run.err;
    const Texts models = table_of(out, "runs").texts("verbs.model");
    EXPECT_TRUE(models[0].find("full") != std::string::npos) << kind;
    EXPECT_GT(std::ranges::count(models, "encoder"), 0) << kind;
  }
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

TEST_F(Init, AFlagThatDoesNotApplyIsNamed) {
  const auto refusal = [&](const char* kind, const char* flag) {
    return test::syntagma({"init", kind, flag, data / "train.tsv", "-o", file}).err;
  };
  EXPECT_NE(refusal("trees", "--train").find("trees takes no --train"), std::string::npos);
  EXPECT_NE(refusal("ranking", "--test").find("--test needs --train"), std::string::npos);
}

}  // namespace
}  // namespace syntagma
