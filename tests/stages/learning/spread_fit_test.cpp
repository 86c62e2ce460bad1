// A large training set is spread over tasks, and gives the machines that one task would.
#include <fmt/core.h>

#include "support/program.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/stages/learning/learner.hpp"

namespace syntagma {
namespace {

class SpreadLearner : public ::testing::Test {
 protected:
  /// The class mostly goes with the verb.
  std::filesystem::path write_job(int examples, int classes, const std::string& settings) const {
    Random random(1, "examples");
    std::string table = "text\tlabel\n", parses;
    for (int i = 0; i < examples; ++i) {
      const auto noun = random.below(50), verb = random.below(3 * classes);
      table += fmt::format("n{} v{}\tc{}\n", noun, verb, random.below(9) == 0 ? 0 : verb % classes);
      parses += fmt::format("(S (NP (NN n{})) (VP (VB v{})))\n", noun, verb);
    }
    scratch.write("train.tsv", table);
    scratch.write("train.parses", parses);
    return scratch.write("job.toml",
                         settings +
                             "\n[[benchmark]]\ntrain = 'train.tsv'\ntrain_parses = 'train.parses'\n"
                             "test = 'train.tsv'\ntest_parses = 'train.parses'\n");
  }

  void expect_plain_results(const std::string& method, int classes, const std::string& settings) {
    const auto job = write_job(2100, classes,
                               settings +
                                   "tune.'learner.c' = [0.5]\n[learner]\nfolds = 2\nnested = "
                                   "true\nbalanced = true\nmethod = '" +
                                   method + "'");
    const test::Finished finished = test::syntagma({"run", job, "--out", out}, 3);
    ASSERT_EQ(finished.status, 0) << finished.err;
    const std::vector<Artifact> all = artifacts_of_run(out, "");
    const Artifact learner = *std::ranges::find(all, "learner", &Artifact::stage);
    const Artifact examples(out / "artifacts" / learner.part(0).text("examples"));
    const Targets targets{examples.result().read_strings("classes"),
                          examples.result().read<double>("targets")};
    const Matrix rows = Examples(examples).rows();
    const Trainer train = find_learner(method).prepare(rows);
    const Learned learned(learner);
    const auto expect_same = [&](const Subset& training, const Subset& tested, const auto& spread) {
      const Machine plain = train(targets, training, {.c = 0.5, .balanced = true}, 1);
      for (const auto i : tested) {
        ASSERT_EQ(spread(i).value, predict(plain, rows.row(i)).value) << i;
        ASSERT_EQ(spread(i).decision, predict(plain, rows.row(i)).decision) << i;
      }
    };
    const Subset every = all_examples(rows.rows());
    expect_same(every, every, [&](auto i) { return predict(learned.machine, rows.row(i)); });
    for (const Fold& fold : make_folds(targets, {}, every, 2, 1))
      expect_same(fold.train, fold.held_out, [&](auto i) { return learned.held_out[i]; });

    const Artifact validation = *std::ranges::find(all, "validation", &Artifact::stage);
    EXPECT_EQ(validation.existing_parts(), (std::vector<PartId>{{0, 0}, {0, 1}, {0, 2}}));
  }

  test::Scratch scratch;
  const std::filesystem::path out = scratch.path() / "out";
};

TEST_F(SpreadLearner, PairsOfClassesGiveLibsvmsMachine) { expect_plain_results("svm", 4, ""); }

TEST_F(SpreadLearner, FoldsOfTwoClassesGiveLibsvmsMachines) { expect_plain_results("svm", 2, ""); }

TEST_F(SpreadLearner, ClassesGiveTheLinearMachine) {
  expect_plain_results("linear", 3, "kernel = {kind = 'dtk', dimensions = 2048}\n");
}

TEST_F(SpreadLearner, TheSvmsLimitIsOnEachPairOfClasses) {
  const auto plan = [&](int examples) {
    return test::syntagma(
        {"run", write_job(examples, 3, "limits.memory = '1000G'"), "--dry-run", "--out", out});
  };
  EXPECT_EQ(plan(36'000).status, 0);
  const test::Finished refused = plan(45'000);
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(test::occurrences(refused.err, "in two classes are too many"), 1U) << refused.err;
}

}  // namespace
}  // namespace syntagma
