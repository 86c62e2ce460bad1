// Network file systems, local ranks, and what a job says of the ranks that it can use.
#include <algorithm>

#include "support/shell.hpp"

namespace syntagma::test {
namespace {

class Cluster : public ShellSession {
 protected:
  const std::string on_nfs = "export LD_PRELOAD='" SYNTAGMA_NFS_SHIM
                             "' NFS_SHIM_FOLDER=$PWD/nfs "
                             "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0\n";
};

TEST_F(Cluster, TheShimRemembersAnAbsentFileUntilItsFolderIsListed) {
  EXPECT_EQ(output_of("mkdir nfs; " + on_nfs + R"(bash -c 'f=$PWD/nfs/f
    look() { test -e $f && echo found || echo absent; }
    look; touch $f; look; : $PWD/nfs/*; look')"),
            "absent\nabsent\nfound\n");
}

TEST_F(Cluster, OnANetworkFileSystemNothingIsTakenForDamaged) {
  for (const std::string half : {"verbs", "trees"}) {
    output_of("rm -rf nfs out; syntagma run $" + half);
    for (const std::string stale : {"", "export NFS_SHIM_STALE=7; "}) {
      const Finished run =
          shell("rm -rf nfs; " + on_nfs + stale + "mpi 6 run $" + half + " --out nfs/out");
      ASSERT_EQ(run.status, 0) << stale << run.err;
      EXPECT_EQ(occurrences(run.err, "damaged"), 0U) << run.err;
      EXPECT_EQ(numbers_of(scratch.path() / "nfs/out"), numbers_of(out));
    }
  }
}

TEST_F(Cluster, MinusJStartsLocalRanks) {
  output_of("syntagma run $verbs --out alone; syntagma run $verbs -j 3");
  EXPECT_EQ(H5Reader(out / "results.h5").integer("ranks"), 3);
  EXPECT_EQ(numbers_of(out), numbers_of(scratch.path() / "alone"));
  EXPECT_EQ(output_of("echo '(NN a)' | syntagma gram -j2 - <(echo '(NN a) (NN b)') --lambda 1 "
                      "--format tsv -o -"),
            "1\t0\n");
  EXPECT_TRUE(says("echo '(NN' | syntagma encode -j2 - --kernel dtk -o f", 2, "-:1:"));
  EXPECT_TRUE(says("syntagma run $verbs -j 0", 2, "-j cannot be 0"));
  EXPECT_TRUE(says("mpi 2 run $verbs -j 3", 2, "use either -j or mpirun"));
}

TEST_F(Cluster, LocalRanksHaveTheUsersOwnStreams) {
  scratch.write("a", "(NN a)\n");
  const std::string gram = "syntagma gram -j2 a --lambda 1 --format tsv -o - ";
  EXPECT_EQ(output_of("seq 2 | while read n; do " + gram + "; echo $n; done"), "1\n1\n1\n2\n");
  EXPECT_TRUE(says("touch b; " + gram + "1<b", 1, "cannot write to standard output"));
  EXPECT_TRUE(says(gram + ">>a", 2, "would replace an input"));
  EXPECT_TRUE(says("syntagma run <(cat $verbs) -j2", 0, "results are in"));
}

TEST_F(Cluster, StatusAndADryRunSayWhatAJobCanUseAndWillLeave) {
  const std::string planned =
      output_of("syntagma run $verbs --dry-run | sed -n 's/.* in \\([0-9]*\\) files.*/\\1/p'");
  const std::string left = output_of("syntagma run $verbs >log; find out/artifacts | wc -l");
  EXPECT_NEAR(std::stod(planned) / std::stod(left), 1, 0.3);
  EXPECT_EQ(occurrences(output_of("syntagma status out"), "ranks would help"), 1U);
  const ResultTable stages = table_of(out, "stages");
  const auto corpus =
      std::ranges::find(stages.texts("stage"), "corpus") - stages.texts("stage").begin();
  EXPECT_GE(stages.integers("bytes_read").at(corpus),
            std::stoll(output_of("cat data/corpus-* | wc -c")));
}

}  // namespace
}  // namespace syntagma::test
