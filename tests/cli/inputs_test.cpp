// Input at and past the limits, as a user meets it.
#include <fmt/core.h>

#include <cmath>

#include "support/program.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/formats/compress.hpp"
#include "syntagma/store/h5.hpp"

namespace syntagma {
namespace {

class UsersInput : public ::testing::Test {
 protected:
  static std::string times(std::size_t count, std::string_view text) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
  }

  /// A small file that unpacks to `start` and then 8 GiB of `unit`.
  std::string bomb(const std::string& start, const std::string& unit) const {
    const std::string frame = compress_zstd(times(1024, times(4096 / unit.size(), unit)));
    return scratch.write("bomb", compress_zstd(start) + times(2048, frame));
  }

  test::Words job(const std::string& text) const {
    return {"run", scratch.write("job.toml", text), "--out", scratch.path() / "out"};
  }

  /// With 1.5 GiB of address space, libraries included. A sanitizer needs far more for itself.
  static void expect_refusal(const test::Words& arguments, const std::string& cause) {
#ifdef __SANITIZE_ADDRESS__
    test::Words command;
#else
    test::Words command{"sh", "-c", "ulimit -v 1572864 && OPENBLAS_NUM_THREADS=1 exec \"$@\"",
                        "sh"};
#endif
    for (const std::string& word : test::command_of(arguments)) command.push_back(word);
    const test::Finished finished = test::Process(command).wait();
    EXPECT_EQ(finished.status, 2) << cause;
    EXPECT_NE(finished.err.find(cause), std::string::npos) << finished.err.substr(0, 1000);
  }

  test::Scratch scratch;
};

TEST_F(UsersInput, EndlessLinesSentencesAndTreesAreRefusedInLittleMemory) {
  const std::string word = "1\ta\ta\tX\t_\t_\t0\troot\t_\t_\n";
  expect_refusal({"trees", bomb("(A ", "a")}, "bomb:1: the line is longer than 64 MiB");
  expect_refusal({"trees", bomb("", "(A\n ")}, "50000 nodes");
  expect_refusal({"triples", bomb("", "# a = b\n")}, "100000 comments");
  expect_refusal({"triples", bomb(word, "#" + times(500, " ") + "\n")}, "sentence is longer");
  expect_refusal(job("corpus.files = '" + bomb("", "a") + "'"), "a word is longer");
}

TEST_F(UsersInput, EndlessTablesAndSweepsAreRefusedInLittleMemory) {
  const auto benchmark = [&](const std::string& file) {
    return job("parser.command = 'cat'\nbenchmark.test = '" + file + "'");
  };
  expect_refusal(benchmark(bomb("a,b,label\n", "x,y,1\n")), "5000000 lines");
  expect_refusal(benchmark(scratch.write("wide", "a,b\nx" + times(1 << 20, ","))), "10000 columns");
  expect_refusal(job("[sweep]\nseeds = 100000\n'verbs.rank' = { from = 1, to = 4000 }"),
                 "400000000 points");
  expect_refusal(job("sweep.seeds = 1000\ntune.learner.c = { from = 1, to = 2, count = 1000 }"),
                 "200000 in all");
  expect_refusal(job("vectors.dimensions = 1000000000"), "from 1 to 4096");
}

TEST_F(UsersInput, HeadersAreNotBelieved) {
  const std::string tree = scratch.write("tree", "(NN dog)");
  const auto with_vectors = [&](const std::string& bytes) {
    return test::Words{
        "fragments", tree, tree, "--kernel", "stk0", "--vectors", scratch.write("vectors", bytes)};
  };
  expect_refusal(with_vectors("99999999999 2\ndog 1 2\n"), "gives 99999999999 rows");
  expect_refusal(with_vectors("99999999999 1000000\ndog \1\2\3\4"), "fewer than 1000000 numbers");
  expect_refusal(with_vectors("dog" + times(1'000'001, " 1")), "1000001 dimensions");
  // A zstd frame that asks for a window of 2 GiB, and then ends.
  expect_refusal({"trees", scratch.write("window", {"\x28\xb5\x2f\xfd\x00\xa8", 6})},
                 "the compressed data is");
}

TEST_F(UsersInput, AKeyOfTheOtherKindOfJobIsReadByNoRun) {
  scratch.write("corpus", "dog cat\n");
  scratch.write("pairs", "dog\tcat\t1\ncat\tcat\t2\n");
  test::Words verbs = job("corpus.files = 'corpus'\nverbs.model = 'add'\nbenchmark.test = 'pairs'");
  verbs.insert(verbs.end(), {"--set", "sweep.kernel.lambda=[0.2, 0.4]"});
  expect_refusal(verbs, "no run reads kernel.lambda");
}

TEST_F(UsersInput, AGlobReadsAFileOnceThoughItMatchesItsCompressedCopy) {
  const std::string pairs = "dog\tcat\t1\ncat\tcat\t2\n";
  scratch.write("words", "dog 1 0\ncat 1 1\n");
  scratch.write("a.tsv", pairs);
  scratch.write("a.tsv.zst", compress_zstd(pairs));
  const test::Finished finished =
      test::syntagma(job("vectors = {method = 'file', path = 'words'}\nbenchmark.test = 'a.tsv*'"));
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(test::occurrences(finished.err, "a.tsv.zst: is left out"), 1U) << finished.err;
  EXPECT_EQ(H5Reader(scratch.path() / "out/results.h5").read_table("scores").integers("n")[0], 2);

  scratch.write("a.mrg", "(NN a)");
  for (const char* name : {"a.mrg.zst", "b.mrg.gz", "b.mrg.zst"})
    scratch.write(name, compress_zstd("(NN b)"));
  EXPECT_EQ(test::syntagma({"trees", "--no-heads", scratch.path() / "*.mrg*"}).out,
            "(NN a)\n(NN b)\n");
}

TEST_F(UsersInput, AHungParserIsStoppedWithItsChildren) {
  const std::string note = scratch.path() / "child";
  const std::string script = scratch.write("parser", "sleep 280 & echo $! >'" + note + "'; wait\n");
  expect_refusal({"parse", scratch.write("text", "Dogs bark.\n"), "--out", scratch.path() / "out",
                  "--command", "sh \"" + script + "\"", "--timeout", "3"},
                 "stopped after 3 seconds");
  const std::filesystem::path child = fmt::format("/proc/{}", std::stoi(read_file(note)));
  std::error_code ending;
  EXPECT_TRUE(test::eventually([&] { return !exists(child / "exe", ending); }));
}

TEST_F(UsersInput, EveryNormalizedKernelIsOneOnAVeryDeepOrWideTreeAndItself) {
  std::string deep, wide = "(A";
  for (int i = 0; i < 5000; ++i) deep += fmt::format("(N{} ", i);
  for (int i = 0; i < 1200; ++i) wide += fmt::format(" (N{} dog)", i);
  const std::string trees =
      scratch.write("trees", deep + "dog" + times(5000, ")") + "\n" + wide + ")\n");
  const std::string vectors = scratch.write("vectors", "dog 3 4\n"), out = scratch.path() / "out";
  for (const char* kind : {"tk", "subtree", "partial", "smoothed-partial", "stk+1", "dtk", "dstk0",
                           "add", "multiply"}) {
    const test::Finished finished =
        test::syntagma({"gram", trees, "--kernel", kind, "--lambda", "1", "--dimensions", "64",
                        "--vectors", vectors, "--normalize", "-o", out});
    ASSERT_EQ(finished.status, 0) << kind << ": " << finished.err;
    const Matrix gram = H5Reader(out).read_matrix<float>("gram");
    EXPECT_NEAR(gram(0, 0), 1, 1e-4) << kind;
    EXPECT_NEAR(gram(1, 1), 1, 1e-4) << kind;
    EXPECT_LE(std::abs(gram(0, 1)), 1.0001) << kind;
  }
  const test::Finished raw = test::syntagma({"gram", trees, "--lambda", "1", "-o", out});
  EXPECT_EQ(raw.status, 2);
  EXPECT_NE(raw.err.find("normaliz"), std::string::npos) << raw.err;
}

}  // namespace
}  // namespace syntagma
