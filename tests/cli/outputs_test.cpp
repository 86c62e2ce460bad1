// What commands write, and the users' files that they leave alone.
#include "support/shell.hpp"
#include "syntagma/core/files.hpp"

namespace syntagma::test {
namespace {

class Outputs : public ShellSession {
 protected:
  const std::filesystem::path tree = scratch.write("a.mrg", "(NN dog)\n");
  const std::string gram = "syntagma gram a.mrg --lambda 0.5 --format tsv -o ";
};

TEST_F(Outputs, GoThroughALinkEvenIfItsTargetIsNew) {
  EXPECT_EQ(output_of("mkdir far; echo old >far/old; ln -s far/old one; ln -s far/new two\n" +
                      gram + "one; " + gram + "two; test -L one -a -L two; cat far/old far/new"),
            "0.5\n0.5\n");
}

TEST_F(Outputs, AreStreamedToAPipeOrStandardOutput) {
  EXPECT_EQ(output_of("mkfifo fifo; cat fifo & " + gram + "fifo; wait; test -p fifo"), "0.5\n");
  EXPECT_EQ(output_of("echo first >log; " + gram + "- >>log; cat log; ls -A"),
            "first\n0.5\na.mrg\ndata\nfifo\nlog\n");
  output_of("syntagma gram a.mrg --lambda 0.5 -o - | cat >piped");
  EXPECT_EQ(H5Reader(scratch.path() / "piped").read<double>("gram"), Numbers{0.5});
}

TEST_F(Outputs, KeepTheirMode) {
  EXPECT_EQ(output_of("umask 022; touch a b; chmod 600 a; chmod 664 b; " + gram +
                      "a; syntagma gram a.mrg -o b; " + gram + "c; stat -c %a a b c"),
            "600\n664\n644\n");
}

TEST_F(Outputs, WarnOfAnExtensionOfAnotherFormat) {
  EXPECT_TRUE(says("syntagma gram a.mrg -o g.tsv", 0, "g.tsv: is written as hdf5"));
  EXPECT_TRUE(says(gram + "g.npy", 0, "ends in .npy"));
  EXPECT_EQ(occurrences(shell(gram + "g.tsv").err, "syntagma:"), 0U);  // progress may show
}

TEST_F(Outputs, NeverReplaceAnInputOrAStoredFile) {
  output_of("syntagma run $verbs --out out; ln -s a.mrg link; cp -r out before");
  for (const std::string& script :
       {gram + "link", std::string("syntagma gram - -o a.mrg <a.mrg"), gram + "- >>a.mrg",
        gram + "out/artifacts/corpus-*/manifest.tsv",
        std::string("syntagma gram a.mrg --kernel add --vectors out -o out/results.h5"),
        std::string(
            "syntagma export out --stage word-vectors -o out/artifacts/word-vec*/result.h5"),
        std::string("syntagma merge out before -o out/jobs/*/results.h5")}) {
    EXPECT_TRUE(says(script, 2, "would replace")) << script;
  }
  EXPECT_EQ(output_of("diff -r before out; cat a.mrg"), "(NN dog)\n");
}

TEST_F(Outputs, ReplaceAnEarlierOutputWhateverItsName) {
  output_of("syntagma gram a.mrg -o results.h5; syntagma gram a.mrg --lambda 0.5 -o results.h5");
  EXPECT_EQ(H5Reader(scratch.path() / "results.h5").read<double>("gram"), Numbers{0.5});
}

TEST_F(Outputs, AnExportSaysWhichFlagsItCannotFollow) {
  const std::string all = "syntagma export out ", words = all + "--stage word-vectors -o w ";
  EXPECT_TRUE(says("syntagma run $verbs; " + all + "--only run", 0, "--only is ignored"));
  EXPECT_TRUE(says(words + "--expand", 0, "--expand is ignored"));
  EXPECT_EQ(shell(words + "--only run").err, "");
}

TEST_F(Outputs, AnImpossibleNameIsTheUsersMistake) {
  EXPECT_TRUE(says(gram + "''", 2, "-o is empty"));
  EXPECT_TRUE(says(gram + "nowhere/g", 2, "folder does not exist"));
  EXPECT_TRUE(says("syntagma run $verbs --out a.mrg", 2, "is not a folder"));
  EXPECT_TRUE(says("syntagma run $verbs --out a.mrg/below", 2, "is not a folder"));
  EXPECT_TRUE(says("syntagma parse a.mrg --command cat --out a.mrg", 2, "cannot be made"));
}

TEST_F(Outputs, AFolderWithAUsersFileOfOurNameIsRefused) {
  for (const std::string name : {"results.h5", "sources.tsv"}) {
    const auto file = scratch.write("with-" + name + "/" + name, "mine\n");
    EXPECT_TRUE(
        says("syntagma run $verbs --out with-" + name, 2, name + ": is not a job's own file"));
    EXPECT_EQ(read_file(file), "mine\n");
  }
  scratch.write("shards/parser.txt", "mine\n");
  EXPECT_TRUE(says("syntagma parse a.mrg --command cat --out shards", 2, "is not syntagma's"));
}

TEST_F(Outputs, AJobReplacesNeitherAnothersResultsThroughALinkNorAMergedFile) {
  output_of(
      "syntagma run $verbs --set verbs.model=add; first=$(echo $PWD/out/jobs/*/results.h5)\n"
      "cp $first kept; ln -sf $first out/results.h5; syntagma run $verbs; cmp $first kept");
  EXPECT_TRUE(
      says("syntagma merge kept -o out/results.h5; syntagma run $verbs", 2, "would be replaced"));
}

TEST_F(Outputs, GcRemovesOnlySyntagmasFiles) {
  EXPECT_EQ(output_of(R"(syntagma run $verbs --out out >log
    cp -r out other; ln -s "$PWD"/other/artifacts/corpus-* out/artifacts/linked-0123456789abcdef
    rm -r out/jobs/* out/results.h5; cd out
    touch notes.pending .0123456789abcdef.pending "$(echo artifacts/corpus-*)/notes.txt"
    syntagma gc . >../log; find . -type f -o -type l | sed 's/-[0-9a-f]*//' | sort
    ls ../other/artifacts/corpus-* | head -1)"),
            "./artifacts/corpus/notes.txt\n./notes.pending\n./sources.tsv\nmanifest.tsv\n");
}

}  // namespace
}  // namespace syntagma::test
