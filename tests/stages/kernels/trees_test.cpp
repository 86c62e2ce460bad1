// gram, encode, trees and fragments, as a user runs them.
#include <cmath>
#include <fstream>

#include "support/program.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/store/h5.hpp"

namespace syntagma {
namespace {

using test::occurrences;
using test::Words;

class TreeCommands : public ::testing::Test {
 protected:
  /// Tree i is (NP (DT d) (NN n)), with determiner i % 2 and noun i % 3.
  std::string phrases(std::size_t count, const std::string& name = "trees.mrg") const {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) {
      text += "(NP (DT d" + std::to_string(i % 2) + ") (NN n" + std::to_string(i % 3) + "))\n";
    }
    return scratch.write(name, text);
  }

  static double phrase_kernel(std::size_t i, std::size_t j) {
    const double determiner = i % 2 == j % 2 ? 0.4 : 0, noun = i % 3 == j % 3 ? 0.4 : 0;
    return determiner + noun + 0.4 * (1 + determiner) * (1 + noun);
  }

  std::string vectors() const {
    return scratch.write("vectors.txt", "n0 1 0\nn1 3 4\nn2 0 2\nd0 1 1\nd1 1 -1\n");
  }

  std::string output(Words arguments, const std::string& name, int ranks = 0) const {
    const std::string path = scratch.path() / name;
    arguments.insert(arguments.end(), {"-o", path});
    const auto finished = test::syntagma(arguments, ranks);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return path;
  }

  MatrixD matrix(const Words& arguments, int ranks = 0) const {
    return H5Reader(output(arguments, "out.h5", ranks))
        .read_matrix<double>(arguments[0] == "gram" ? "gram" : "features");
  }

  test::Scratch scratch;
};

TEST_F(TreeCommands, TilesFromSeveralRanksMakeTheWholeMatrix) {
  const MatrixD gram = matrix({"gram", phrases(2101), "--kernel", "tk"}, 3);
  ASSERT_EQ(gram.rows(), 2101);
  for (std::size_t i = 0; i < gram.rows(); i += 5) {
    for (std::size_t j = 0; j < gram.cols(); j += 7)
      ASSERT_NEAR(gram(i, j), phrase_kernel(i, j), 1e-12);
  }
  const MatrixD wide = matrix({"gram", phrases(3, "rows.mrg"), phrases(2101), "--normalize"});
  ASSERT_EQ(wide.rows(), 3);
  ASSERT_EQ(wide.cols(), 2101);
  for (std::size_t j = 0; j < wide.cols(); ++j) {
    ASSERT_NEAR(wide(2, j), phrase_kernel(2, j) / phrase_kernel(0, 0), 1e-6);
  }
}

TEST_F(TreeCommands, TheOutputReplacesNeitherAnInputNorAFolder) {
  const std::string trees = phrases(2), words = vectors(), before = read_file(trees);
  for (const std::string& target : {trees, words, scratch.path().string()}) {
    const auto finished =
        test::syntagma({"gram", trees, "--kernel", "stk0", "--vectors", words, "-o", target});
    EXPECT_EQ(finished.status, 2) << finished.err;
  }
  EXPECT_EQ(read_file(trees), before);
}

TEST_F(TreeCommands, DistributedKernelsAreTheSameOnAnyRanksAndEqualProductsOfFeatures) {
  Words arguments{"gram",         phrases(520), "--kernel",  "dstk+1",
                  "--dimensions", "32",         "--vectors", vectors()};
  const MatrixD gram = matrix(arguments);
  EXPECT_TRUE(gram == matrix(arguments, 2));
  arguments[0] = "encode";
  const MatrixD features = matrix(arguments);
  ASSERT_EQ(features.cols(), 32 * 3);
  const MatrixD products = multiply(features, features, Transpose::right);
  for (std::size_t j = 0; j < gram.cols(); ++j) ASSERT_NEAR(gram(1, j), products(1, j), 1e-5);
}

TEST_F(TreeCommands, HeadsAreComparedThroughAFileOfVectors) {
  // Trees 0 and 1 share only the bare NP, whose heads n0 and n1 have cosine 0.6.
  EXPECT_NEAR(matrix({"gram", phrases(2), "--kernel", "stk0", "--vectors", vectors()})(0, 1),
              0.4 * 0.6, 1e-6);
}

TEST_F(TreeCommands, LandmarksComeFromTheTrainingTrees) {
  const MatrixD features =
      matrix({"encode", phrases(9), "--landmarks", "8", "--train", phrases(2, "train.mrg")});
  ASSERT_EQ(features.cols(), 2);
  EXPECT_NEAR(multiply(features, features, Transpose::right)(4, 1), phrase_kernel(4, 1), 1e-5);
}

TEST_F(TreeCommands, FidelityComparesAnApproximationWithItsExactKernel) {
  std::string table = "text\tlabel\n";
  for (int i = 0; i < 30; ++i) {
    table +=
        "d" + std::to_string(i % 2) + " n" + std::to_string(i % 3) + (i < 9 ? "\ta\n" : "\tb\n");
  }
  scratch.write("texts.tsv", table);
  phrases(30);
  const std::string job =
      scratch.write("job.toml",
                    "[kernel]\nkind = 'dtk'\ndimensions = 16384\n[[benchmark]]\ntask = 'fidelity'\n"
                    "test = 'texts.tsv'\ntest_parses = 'trees.mrg'\n");
  const std::string out = scratch.path() / "out";
  const auto finished = test::syntagma({"run", job, "--out", out});
  ASSERT_EQ(finished.status, 0) << finished.err;
  const H5Reader results(out + "/results.h5");
  const ResultTable pairs = results.read_table("predictions");
  ASSERT_EQ(pairs.rows(), 30);
  for (std::size_t p = 0; p < pairs.rows(); ++p) {
    const std::string& item = pairs.texts("item")[p];
    const std::size_t i = std::stoul(item) - 1, j = std::stoul(item.substr(item.find('-') + 1)) - 1;
    ASSERT_NE(i % 6, j % 6);
    EXPECT_NEAR(pairs.numbers("gold")[p], phrase_kernel(i, j) / phrase_kernel(0, 0), 1e-12);
    EXPECT_NEAR(pairs.numbers("predicted")[p], pairs.numbers("gold")[p], 0.05);
  }
  EXPECT_GT(results.read_table("scores").numbers("value").at(0), 0.7);
  EXPECT_EQ(test::syntagma({"run", job, "--out", out, "--set", "kernel.kind=tk"}).status, 2);
}

TEST_F(TreeCommands, EqualsSvmLightTk) {
  SKIP_WITHOUT_DATA();
  const MatrixD gram =
      matrix({"gram", test::data_path("oracles/svmlight-tk/trees.mrg"), "--node-labels", "raw"});
  std::ifstream oracle(test::data_path("oracles/svmlight-tk/gram.tsv"));
  ASSERT_EQ(gram.rows(), 40);
  for (const double value : gram.values()) {
    double want = 0;
    oracle >> want;
    ASSERT_NEAR(value, want, 1e-9 * want);
  }
}

TEST_F(TreeCommands, LibsvmLearnsFromTheExportedKernel) {
  const std::string train = scratch.write("train.txt", "no |BT| (A a) |ET|\nyes |BT| (B b) |ET|\n");
  const std::string unseen = scratch.write("test.mrg", "(C (B b))\n"),
                    labels = scratch.write("labels", "yes\n");
  const std::string square = output({"gram", train, "--format", "libsvm"}, "train.svm");
  const std::string rows =
      output({"gram", unseen, train, "--labels", labels, "--format", "libsvm"}, "test.svm");
  EXPECT_EQ(read_file(square), "1 0:1 1:0.4 2:0\n2 0:2 1:0 2:0.4\n");
  EXPECT_EQ(read_file(rows), "2 0:1 1:0 2:0.4\n");
  EXPECT_EQ(read_file(output({"gram", train, "--format", "tsv"}, "gram.tsv")), "0.4\t0\n0\t0.4\n");

  if (!std::filesystem::exists("/usr/bin/svm-train"))
    GTEST_SKIP() << "libsvm-tools is not installed";
  const std::string model = scratch.path() / "model", predicted = scratch.path() / "predicted";
  ASSERT_EQ(test::Process({"/usr/bin/svm-train", "-t", "4", square, model}).wait().status, 0);
  ASSERT_EQ(test::Process({"/usr/bin/svm-predict", rows, model, predicted}).wait().status, 0);
  EXPECT_EQ(read_file(predicted), "2\n");
}

TEST_F(TreeCommands, ABadFileGivesOneMessageAndLeavesNothing) {
  const std::string bad = scratch.write("bad.mrg", "(A a)\n(B (C c)\n");
  const auto finished = test::syntagma({"gram", bad, "-o", scratch.path() / "out.h5"}, 2);
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(occurrences(finished.err, "bad.mrg:2: the tree that begins here has an unclosed"), 1)
      << finished.err;
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);

  for (const auto& [arguments, cause] :
       {std::pair<Words, std::string>{{"gram", phrases(2), "--kernel", "stk0"}, "--vectors"},
        {{"gram", phrases(2), "--kernel", "subtre"}, "subtree"},
        {{"gram", phrases(2), "--labels", vectors()}, "5 lines for 2 trees"},
        {{"encode", phrases(2), "--kernel", "tk"}, "no explicit features"}}) {
    Words command = arguments;
    command.insert(command.end(), {"-o", scratch.path() / "out.h5"});
    const auto refused = test::syntagma(command);
    EXPECT_EQ(refused.status, 2);
    EXPECT_EQ(occurrences(refused.err, cause) > 0, true) << refused.err;
  }
}

TEST_F(TreeCommands, PrintTreesAndFragments) {
  EXPECT_EQ(test::syntagma({"trees", phrases(1)}).out,
            "(NP[n0::n] (DT[d0::x] d0) (NN[n0::n] n0))\n");
  EXPECT_EQ(test::syntagma({"fragments", phrases(3), "--pair", "1", "--pair", "3"}).out,
            "weight\tcount\tfragment\n0.96\t1\t(NP (DT d0) (NN))\n");
  const std::string labels = scratch.write("labels", "a\nb\nc\na\nb\nc\n");
  EXPECT_EQ(
      test::syntagma({"fragments", phrases(6), "--labels", labels, "--class", "b", "-n", "1"}).out,
      "weight\tcount\tfragment\n0.632456\t2\t(NN n1)\n");
}

}  // namespace
}  // namespace syntagma
