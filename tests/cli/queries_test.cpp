// Naming a job's results or vectors on the command line.
#include "support/shell.hpp"

namespace syntagma::test {
namespace {

using Queries = ShellSession;

TEST_F(Queries, AFolderOfSeveralJobsSaysHowToPickOne) {
  const std::string query = "syntagma neighbours out owner";
  EXPECT_EQ(shell("syntagma run $verbs --set verbs.model=add 2>log; " + query).err, "");
  EXPECT_TRUE(says("syntagma run $verbs --set verbs.model=full; " + query, 0, "holds 2 jobs"));
  EXPECT_EQ(shell("syntagma neighbours $(ls -d out/jobs/* | head -1) owner").err, "");
}

TEST_F(Queries, VectorsMayBeThoseThatASweepSharesOrTheirHdf5File) {
  output_of(
      "syntagma run $trees; syntagma export out --stage word-vectors --format hdf5 -o w.h5\n"
      "syntagma export out --stage word-vectors -o w.txt");
  const std::string gram =
      "syntagma gram data/test.conllu --kernel stk0 --format tsv -o - --vectors ";
  const std::string expected = output_of(gram + "w.txt");
  EXPECT_EQ(output_of(gram + "out"), expected);
  EXPECT_EQ(output_of(gram + "w.h5"), expected);
  const std::string from_file =
      "syntagma run $trees --out f --set vectors.method=file --set vectors.path=";
  EXPECT_EQ(output_of(from_file + "w.h5"), output_of(from_file + "w.txt"));
  EXPECT_TRUE(says("syntagma run $trees --set 'sweep.vectors.dimensions=[4,8]'; " + gram + "out", 2,
                   "2 sets of word vectors; name one by its folder"));
}

TEST_F(Queries, AFailedJobEndsWithItsFailure) {
  const Finished run = shell("echo 1 >data/corpus-z.conllu; syntagma run $verbs");
  EXPECT_EQ(occurrences(run.err, "results are in"), 0U);
  EXPECT_TRUE(run.err.ends_with("has the causes\n")) << run.err;
}

}  // namespace
}  // namespace syntagma::test
