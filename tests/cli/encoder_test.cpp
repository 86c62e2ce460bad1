// Jobs and commands with a user's own encoder. analysis/tests/test_encoder.py has a real one.
#include <cmath>

#include "support/shell.hpp"

namespace syntagma {
namespace {

class OwnEncoder : public test::ShellSession {
 protected:
  void SetUp() override {
    ShellSession::SetUp();
    std::filesystem::copy(test::source_path("tests/support/stand_in_encoder.py"),
                          scratch.path() / "encoder.py");
    scratch.write("job.toml", R"(
      encoder = {command = ["python3", "encoder.py", "8"], batch = 1500}
      kernel.kind = "stk0 + text"
      learner = {pair_kernel = "rr", similarities = ["kernel", "text-cosine", "match-min-mutual"]}
      [[benchmark]]
      train = "data/train.tsv"
      test = "data/test.tsv"
      train_parses = "data/train.conllu"
      test_parses = "data/test.conllu")");
    scratch.write(
        "two.conllu",
        "1\tdogs\tdog\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\teat\teat\tVERB\tVBP\t_\t0\troot\t_\t_\n"
        "3\tbones\tbone\tNOUN\tNNS\t_\t2\tobj\t_\t_\n\n"
        "1\tcats\tcat\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\teat\teat\tVERB\tVBP\t_\t0\troot\t_\t_\n\n");
  }
};

TEST_F(OwnEncoder, GivesTheSameBitsOnAnyRanksAndAModelThatPredictsThem) {
  output_of(
      "syntagma run job.toml --out out; mpi 3 run job.toml --out three; syntagma export out "
      "--stage learner -o model.h5");
  EXPECT_EQ(numbers_of(out), numbers_of(scratch.path() / "three"));
  const ResultTable items = table_of(out, "predictions");
  EXPECT_EQ(items.integers("covered"), Integers(items.rows(), 1));

  const std::string predict = "syntagma predict model.h5 data/test.tsv --parses data/test.conllu";
  std::istringstream values(
      output_of(predict + " --encoder-command 'python3 encoder.py 8' | tail -n +2 | cut -d, -f2"));
  for (const double expected : items.numbers("predicted")) {
    double value = NAN;
    values >> value;
    ASSERT_NEAR(value, expected, 1e-4);
  }
  EXPECT_TRUE(says(predict, 2, "give --encoder-command or --token-vectors"));
  EXPECT_TRUE(says(predict + " --encoder-command 'python3 encoder.py 9'", 2,
                   "9 numbers, and 8 are needed"));
}

TEST_F(OwnEncoder, ReadsWordsInTheOrderOfTheTextAsReadyMadeVectorsHaveThem) {
  // In this projection a word comes after its dependents.
  const std::string gram =
      "syntagma gram two.conllu --projection dependency --kernel smoothed-partial --format tsv -o "
      "- ";
  const std::string encoded = output_of(gram + "--encoder-command 'python3 encoder.py 8'");
  EXPECT_EQ(output_of("printf 'dogs eat bones\\ncats eat\\n' | python3 encoder.py 8 >v.npy;" +
                      gram + "--token-vectors v.npy"),
            encoded);
  EXPECT_TRUE(says("echo dogs eat | python3 encoder.py 8 >v.npy;" + gram + "--token-vectors v.npy",
                   2, "it has 2 vectors, and the 2 trees have 5 words"));
}

TEST_F(OwnEncoder, ThatIsWrongOrMissingIsAClearError) {
  const std::string gram = "syntagma gram two.conllu --kernel stk0 -o gram.h5 ";
  EXPECT_TRUE(
      says("mpi 2 run job.toml --out out --set 'encoder.command=[\"python3\", \"encoder.py\", "
           "\"8\", \"1\"]'",
           2, " vectors for "));
  EXPECT_TRUE(says(gram + "--encoder-command cat", 2, "wrote no array"));
  EXPECT_TRUE(says("SYNTAGMA_ENCODER=$PWD " + gram + "--encoder some/model", 2,
                   "run `syntagma-install-encoder`"));
  EXPECT_TRUE(says(gram + "--encoder some/model --token-vectors v.npy", 2, "two sources"));
}

}  // namespace
}  // namespace syntagma
