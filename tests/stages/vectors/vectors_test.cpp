// Paragraph vectors, pretrained vectors, their export, and the commands that query a model.
#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <sstream>

#include "support/program.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/store/artifact.hpp"

namespace syntagma {
namespace {

using test::Words;

/// "Subject verb object adverb ." about the farm or about the court, and once about a yak.
std::string farm_and_court_corpus() {
  const Words nouns[] = {{"cow", "goat", "hay", "farmer"}, {"judge", "law", "case", "jury"}};
  const Words verbs[] = {{"eat", "feed"}, {"hear", "cite"}};
  const Words adverbs[] = {{"outside", "daily"}, {"formally", "fairly"}};
  Random random(1, "test");
  const auto pick = [&](const Words& words) { return words[random.below(words.size())]; };
  std::string text;
  for (int sentence = 0; sentence < 1000; ++sentence) {
    const int topic = sentence % 2;
    const Words words{sentence == 0 ? "yak" : pick(nouns[topic]), pick(verbs[topic]),
                      pick(nouns[topic]), pick(adverbs[topic])};
    text += fmt::format(
        "1\t{0}\t{0}\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\t{1}\t{1}\tVERB\t_\t_\t0\troot\t_\t_\n"
        "3\t{2}\t{2}\tNOUN\t_\t_\t2\tobj\t_\t_\n4\t{3}\t{3}\tADV\t_\t_\t2\tadvmod\t_\t_\n"
        "5\t.\t.\tPUNCT\t_\t_\t2\tpunct\t_\t_\n\n",
        words[0], words[1], words[2], words[3]);
  }
  return text;
}

class VectorJob : public ::testing::Test {
 protected:
  VectorJob() { scratch.write("corpus.conllu", farm_and_court_corpus()); }

  std::string at(const std::string& name) const { return scratch.path() / name; }

  /// The arguments that run a job with this [vectors], into the folder `out`.
  Words job(const std::string& vectors, const std::string& out = "out") const {
    const std::string text =
        "[corpus]\nfiles = 'corpus.conllu'\n[triples]\nmin_count = 1\nmin_noun_count = 1\n"
        "[verbs]\nmodel = 'full'\n[vectors]\ndimensions = 10\n";
    return {"run", scratch.write("job.toml", text + vectors), "--out", at(out)};
  }

  static std::string output_of(const Words& arguments, int ranks = 0) {
    const test::Finished finished = test::syntagma(arguments, ranks);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  }

  static void expect_refusal(const Words& arguments, std::string_view part) {
    const test::Finished finished = test::syntagma(arguments);
    EXPECT_EQ(finished.status, 2);
    EXPECT_NE(finished.err.find(part), std::string::npos) << finished.err;
  }

  std::string exported(const std::string& out, const std::string& stage, Words options = {}) const {
    options.insert(options.begin(), {"export", at(out), "--stage", stage, "-o", at("exported")});
    output_of(options);
    return read_file(at("exported"));
  }

  test::Scratch scratch;
  const std::string pv = "method = 'pv'\nsample = 0\n";
};

TEST_F(VectorJob, ParagraphVectorsFindTheTopicsAndAnswerQueries) {
  output_of(job(pv + "epochs = 10\n"));
  const std::string out = at("out");

  // The yak is too rare to train, and is inferred because a triple has it.
  std::istringstream words(output_of({"neighbours", out, "Goat", "-n", "4", "--tags", "n"}));
  Words nearest;
  for (std::string word, cosine; words >> word >> cosine;) nearest.push_back(word);
  std::ranges::sort(nearest);
  EXPECT_EQ(nearest, (Words{"cow::n", "farmer::n", "hay::n", "yak::n"}));

  EXPECT_GT(std::stod(output_of({"similarity", out, "cow eat hay", "goat feed hay"})),
            std::stod(output_of({"similarity", out, "cow eat hay", "jury hear case"})) + 0.5);

  const std::string best = output_of({"neighbours", out, "jury hear case", "-n", "1"});
  const std::size_t tab = best.find('\t');
  EXPECT_NE(best.substr(0, tab), "jury::n hear::v case::n");
  EXPECT_NEAR(std::stod(best.substr(tab)),
              std::stod(output_of({"similarity", out, "jury hear case", best.substr(0, tab)})),
              1e-5);

  expect_refusal({"similarity", out, "goatt", "cow"}, "mean 'goat::n'");
  expect_refusal({"similarity", out, "cow eat hay", "cow"}, "another space");
}

TEST_F(VectorJob, RanksAndAKillLeaveParagraphVectorsUnchanged) {
  const std::string settings = pv + "epochs = 8\nreplicas = 3\nnegative = 2\n";
  output_of(job(settings, "whole"));

  const auto has_third_round = [&] {
    std::error_code absent;
    for (const auto& folder : std::filesystem::directory_iterator(at("killed/artifacts"), absent)) {
      if (Artifact(folder).stage() != "paragraph-vectors") continue;
      const auto parts = Artifact(folder).existing_parts();
      return Artifact(folder).manifest() || (!parts.empty() && parts.back().round >= 2);
    }
    return false;
  };
  test::Process first(test::command_of(job(settings, "killed")));
  EXPECT_TRUE(test::eventually(has_third_round));
  kill(first.id(), SIGKILL);
  first.wait();
  output_of(job(settings, "killed"), 2);

  for (const char* stage : {"word-vectors", "triple-vectors"}) {
    EXPECT_EQ(exported("killed", stage), exported("whole", stage)) << stage;
  }
}

TEST_F(VectorJob, PretrainedVectorsAreMatchedReportedAndExported) {
  scratch.write("glove.txt",
                "Cow 3 4\ngoat 0 2\nhay 1 0\njudge -1 0\nlaw 0 -1\neat 1 1\nzebra 1 1\n");
  const test::Finished run =
      test::syntagma(job("method = 'file'\npath = 'glove.txt'\nunit_length = false\n"));
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_NE(run.err.find("covers 6 of 17"), std::string::npos) << run.err;
  EXPECT_EQ(output_of({"similarity", at("out"), "cow", "goat"}), "0.800000\n");
  EXPECT_EQ(output_of({"neighbours", at("out"), "hay", "-n", "2"}),
            "eat::v\t0.707107\ncow::n\t0.600000\n");
  EXPECT_EQ(output_of({"similarity", at("out"), "cow eat hay", "cow eat hay"}), "1.000000\n");

  EXPECT_EQ(exported("out", "word-vectors", {"--only", "cow", "--only", "law::n"}),
            "2 2\ncow::n 3 4\nlaw::n 0 -1\n");
  EXPECT_EQ(exported("out", "word-vectors", {"--only", "cow", "--format", "tsv"}),
            "cow::n\t3\t4\n");
  EXPECT_EQ(exported("out", "word-vectors", {"--only", "hay", "--format", "word2vec-binary"}),
            std::string("1 2\nhay::n \0\0\x80\x3f\0\0\0\0\n", 20));
  exported("out", "word-vectors", {"--only", "cow", "--format", "hdf5"});
  EXPECT_EQ(H5Reader(at("exported")).read_matrix("vectors"), Matrix(1, 2, {3, 4}));
}

TEST_F(VectorJob, PretrainedVectorsNeedNoCorpusAndAWordIsNotItsOwnNeighbour) {
  scratch.write("glove.txt", "cow 3 4\ngoat 0 2\nhay 1 0\n");
  scratch.write("pairs.tsv", "cow\tgoat\t9\ncow\thay\t5\ngoat\thay\t1\n");
  const auto path = scratch.write(
      "job.toml",
      "[vectors]\nmethod = 'file'\npath = 'glove.txt'\n[[benchmark]]\ntest = 'pairs.tsv'\n");
  EXPECT_NE(output_of({"run", path, "--out", at("out")}).find("1.000"), std::string::npos);
  EXPECT_TRUE(output_of({"neighbours", at("out"), "cow"}).starts_with("goat::"));
}

TEST_F(VectorJob, SettingsThatCannotWorkAreRefused) {
  expect_refusal(job(pv + "hierarchical = false\n"), "vectors.negative");
  expect_refusal(job(pv + "min_count = 100000\n"), "vectors.min_count");
  expect_refusal(job("method = 'file'\n"), "vectors.path");
  scratch.write("german.txt", "kuh 1 2\n");
  expect_refusal(job("method = 'file'\npath = 'german.txt'\n"), "only 0 of");
}

}  // namespace
}  // namespace syntagma
