// What the settings alone rule out is refused while planning, before any stage runs.
#include <fmt/core.h>

#include "support/demo.hpp"
#include "syntagma/engine/memory_limit.hpp"
#include "syntagma/experiments/experiments.hpp"
#include "syntagma/learn/svm.hpp"

namespace syntagma::test {
namespace {

class Planning : public DemoJobs {
 protected:
  /// Plans jobs/demo-<half>.toml, and checks its memory.
  void plan(const std::string& half, const Texts& overrides) const {
    plan_file(source_path("jobs/demo-" + half + ".toml"), overrides);
  }

  void plan_file(const std::filesystem::path& file, const Texts& overrides) const {
    const auto planned = plan_job(World(), file, overrides, out, plan_experiment);
    check_memory(planned->graph, planned->job, survey(planned->graph, true),
                 node_allowances(World()));
  }
};

TEST_F(Planning, AWholeTensorMustFit) {
  Texts keys{"verbs.model=full", "vectors.dimensions=646", "limits.memory=100G"};
  EXPECT_NO_THROW(plan("verbs", keys));
  keys.push_back("verbs.solver=adadelta");
  EXPECT_TRUE(refuses([&] { plan("verbs", keys); }, {"646 × 646 × 646"}));
}

TEST_F(Planning, PlfNeedsWordsAsLongAsPhrases) {
  const std::string file = scratch.write("vectors.txt", "dog 1 2 3\nbut the rest is not read\n");
  Texts keys{"verbs.model=plf", "vectors.method=file", "vectors.path=" + file};
  EXPECT_TRUE(refuses([&] { plan("verbs", keys); }, {"vector of 3 dimensions", "of 16"}));
  keys.push_back("vectors.dimensions=3");
  EXPECT_NO_THROW(plan("verbs", keys));
  EXPECT_TRUE(refuses(
      [&] {
        plan("verbs", {"verbs.model=plf", "vectors.join=window"});
      },
      {"vector of 32 dimensions"}));
}

TEST_F(Planning, AFileOfVectorsMustBeginAsOne) {
  const std::string file = scratch.write("vectors.txt", "these are words\n");
  EXPECT_TRUE(refuses(
      [&] {
        plan("verbs", {"vectors.method=file", "vectors.path=" + file});
      },
      {"vectors.txt:1"}));
}

TEST_F(Planning, AFileOfVectorsThatIsNotReadIsReported) {
  std::string warning;
  const WarningScope scope([&](const std::string& text) { warning += text; });
  const std::string path = "vectors.path=" + scratch.write("vectors.txt", "dog 1 2 3\n").native();
  plan("verbs", {path, "vectors.method=file"});
  plan("verbs", {path, "vectors.join=file", "verbs.model=add"});
  EXPECT_EQ(warning, "");
  const auto words = scratch.write("words.toml", "corpus.files = 'words.txt'\n");
  scratch.write("words.txt", "dogs chase cats\n");
  plan_file(words, {path});
  EXPECT_NE(warning.find("vectors.path is not read"), std::string::npos) << warning;
}

TEST_F(Planning, ASmoothedKernelIsToldEverySourceOfVectors) {
  scratch.write("own.tsv", "label\ttree\na\t(S (N a))\nb\t(S (N b))\n");
  const auto job = scratch.write("own.toml", "benchmark = {train = 'own.tsv', test = 'own.tsv'}\n");
  EXPECT_TRUE(refuses([&] { plan_file(job, {"kernel.kind=stk0"}); },
                      {"corpus.files", "encoder.model", "vectors.path"}));
}

TEST_F(Planning, ALinearLearnerNeedsFeaturesAndFoldsNeedExamples) {
  EXPECT_TRUE(refuses(
      [&] {
        plan("trees", {"kernel.kind=tk", "learner.method=linear", "learner.pair_kernel=rr"});
      },
      {"no explicit features"}));
  EXPECT_TRUE(refuses(
      [&] {
        plan("trees", {"tune.learner.c=[1, 2]", "learner.folds=1000"});
      },
      {"cannot be divided into 1000 folds"}));
}

TEST_F(Planning, RanksOnOneNodeShareWhatSlurmGranted) {
  std::string trees;
  for (int i = 0; i < 24000; ++i) trees += "(S (NP (DT the) (NN dog)) (VP (VBZ barks)))\n";
  const Words gram{"gram", scratch.write("trees.mrg", trees), "-o", out};
  ::setenv("SLURM_MEM_PER_NODE", "100", 1);
  const Finished two = syntagma(gram, 2);
  ::unsetenv("SLURM_MEM_PER_NODE");
  EXPECT_EQ(two.status, 2);
  EXPECT_EQ(occurrences(two.err, "on each of 2 ranks, and the limit is 50 MiB"), 1U) << two.err;
}

TEST_F(Planning, TheAdviceForTooManyExamplesFits) {
  std::string table = "text\tlabel\n";
  for (std::size_t i = 0; i <= kMaxSvmExamples; ++i) table += fmt::format("w{}\tc{}\n", i, i % 2);
  scratch.write("many.tsv", table);
  scratch.write("vectors.txt", "w0 1 2 3 4 5 6 7 8 9 10\n");
  const auto job = scratch.write(
      "job.toml",
      "parser.command = 'cat'\nvectors = {method = 'file', path = 'vectors.txt'}\n"
      "limits.memory = '100M'\nbenchmark = {train = 'many.tsv', test = 'many.tsv'}\n");
  EXPECT_TRUE(refuses([&] { plan_file(job, {"kernel.kind=dstk0"}); },
                      {"too many", "kernel.kind = \"stk0\" and kernel.landmarks = 256"}));
  EXPECT_TRUE(refuses(
      [&] {
        plan_file(job, {"kernel.kind=dstk0", "learner.method=linear"});
      },
      {"needs about"}));
  EXPECT_TRUE(refuses([&] { plan_file(job, {"kernel.kind=add"}); }, {"\"linear\", which needs"}));
  EXPECT_NO_THROW(
      plan_file(job, {"kernel.kind=stk0", "learner.method=linear", "kernel.landmarks=256"}));
  EXPECT_NO_THROW(plan_file(job, {"kernel.kind=add", "learner.method=linear"}));
  EXPECT_TRUE(refuses([&] { plan_file(job, {"limits.memory=1M"}); }, {"train on fewer"}));
}

}  // namespace
}  // namespace syntagma::test
