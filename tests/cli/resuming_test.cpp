// Work that must outlive a failure, and work that must not be reused.
#include "support/shell.hpp"

namespace syntagma::test {
namespace {

class Resuming : public ShellSession {
 protected:
  /// Its tiles fit under the limit, and its 12 MB of text do not.
  const std::string failing_gram =
      "(ulimit -f 8000; yes '(NN a)' | head -1200 | syntagma gram - --normalize --kernel add "
      "--vectors <(echo a 1 1) --format libsvm -o g)";

  /// A parser that logs its calls, and hangs on its third while the file `hang` exists.
  void write_parser_job(const std::string& parser) const {
    scratch.write("parsers/spacy/command", "sh\n" + (scratch.path() / "jobs/parser.sh").native());
    scratch.write("jobs/parser.sh",
                  "case \"$*\" in *--version) exec echo 1;; esac; shift $(($# - 2)); echo >>calls\n"
                  "[ -e hang ] && [ $(wc -l <calls) = 3 ] && sleep 60\nawk -f '" +
                      source_path("tests/support/stand_in_parser.awk").native() + "' $1 >$2\n");
    scratch.write("jobs/t.tsv", "text\tlabel\na b c\tx\nd e f\ty\na b\tx\nd e\ty\n");
    scratch.write("jobs/j.toml", "[parser]\nbatch = 1\n" + parser +
                                     "\n[[benchmark]]\ntrain = 't.tsv'\ntest = 't.tsv'\n");
  }
  const std::string run = "SYNTAGMA_PARSERS=parsers syntagma run ";
};

TEST_F(Resuming, TilesOutliveAFailedLastWrite) {
  EXPECT_TRUE(says(failing_gram, 1, "finished work is kept"));
  EXPECT_EQ(output_of("ls .g.work/artifacts/gram-*"), "manifest.tsv\npart-0-0.h5\nresult.h5\n");
}

TEST_F(Resuming, APipeIsKnownByItsContent) {
  shell(failing_gram);
  EXPECT_EQ(output_of("echo '(NN a) (NN b)' | syntagma gram - --normalize --kernel add --vectors "
                      "<(printf 'a 1 0\\nb 0 1\\n') --format tsv -o g; cat g; ls -A"),
            "1\t0\n0\t1\ndata\ng\n");
}

TEST_F(Resuming, APipeReachesEveryRankAndKeepsItsNameInMessages) {
  EXPECT_EQ(
      output_of("echo '(NN a)' >a; echo '(NN a)' | mpi 3 gram a - --lambda 1 --format tsv -o -"),
      "1\n");
  EXPECT_TRUE(says("printf '(NN a)\\n(NN' | syntagma gram - -o g", 2, "error: -:2:"));
  EXPECT_EQ(output_of("ls -A"), "a\ndata\n");
}

TEST_F(Resuming, ParsesOutliveATimeout) {
  write_parser_job("name = 'spacy'\ntimeout = 2");
  EXPECT_TRUE(says("touch hang; " + run + "jobs/j.toml", 2, "raise parser.timeout"));
  EXPECT_EQ(
      output_of("rm hang; " + run + "jobs/j.toml --set parser.timeout=200 >log; wc -l <calls"),
      "5\n");
}

TEST_F(Resuming, AModelsFolderIsFoundBesideTheJobAndKnownByItsContent) {
  write_parser_job("name = 'spacy'\nmodel = 'model'");
  const auto calls_of = [&](const std::string& job) {
    return output_of(": >calls; " + run + job + " >log; wc -l <calls");
  };
  scratch.write("jobs/model/parser/weights", "1");
  EXPECT_EQ(calls_of("jobs/j.toml"), "4\n");
  EXPECT_EQ(calls_of("out/jobs/j-*/j.toml"), "0\n");  // the copy that Slurm runs
  scratch.write("jobs/model/parser/weights", "2");
  EXPECT_EQ(calls_of("jobs/j.toml"), "4\n");
}

TEST_F(Resuming, NoShardIsKeptOfAParserThatWasEditedMeanwhile) {
  scratch.write("p.sh", "echo >>p.sh; awk -f '" +
                            source_path("tests/support/stand_in_parser.awk").native() + "'\n");
  EXPECT_TRUE(says("echo a b c >text; syntagma parse text --command 'sh p.sh' --out shards", 2,
                   "p.sh: was changed"));
  EXPECT_EQ(output_of("ls shards"), "parser.txt\n");
}

TEST_F(Resuming, TwoCommandsWithPipesMayShareAWorkFolder) {
  EXPECT_EQ(
      output_of(
          "g() { syntagma gram - --lambda 1 --format tsv -o -; }; mkfifo slow\n"
          "g <slow & exec 3>slow; until ls -A .*.work 2>&1 | grep -q pending; do sleep 0.05; done\n"
          "echo '(A a) (B b)' | g; echo '(A a)' >&3; exec 3>&-; wait $!; ls -A"),
      "1\t0\n0\t1\n1\ndata\nslow\n");
}

TEST_F(Resuming, GcLeavesTheSharedStagesOfAnArray) {
  EXPECT_EQ(output_of("syntagma run $verbs --shard shared/2; syntagma gc out"),
            "removed 0 unused, 0.0 KiB in all\n");
}

}  // namespace
}  // namespace syntagma::test
