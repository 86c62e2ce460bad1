#include <fmt/core.h>

#include <cmath>

#include "support/program.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {
namespace {

/// "draw" means "depict" with the nouns of art, and "attract" with those of crowds.
std::string two_sense_corpus() {
  Random random(1, "two-senses");
  std::string text;
  for (int sentence = 0; sentence < 1200; ++sentence) {
    const bool art = sentence % 2 == 0;
    for (int id = 1; id <= 6; ++id) {
      std::string word = (art ? "art" : "crowd") + std::string(1, "abcdefgh"[random.below(8)]);
      if (id == 2) word = sentence % 4 < 2 ? "draw" : art ? "depict" : "attract";
      text += fmt::format("{0}\t{1}\t{1}\t{2}\t_\t_\t{3}\t{4}\t_\t_\n", id, word,
                          id == 2 ? "VERB" : "NOUN", id == 2 ? 0 : 2,
                          id == 1   ? "nsubj"
                          : id == 2 ? "root"
                          : id == 3 ? "obj"
                                    : "obl");
    }
    text += "\n";
  }
  return text;
}

class VerbJob : public ::testing::Test {
 protected:
  void SetUp() override {
    scratch_.write("corpus.conllu", two_sense_corpus());
    std::string pairs = "a\tb\tscore\n";
    for (const char* object : {"b", "c", "d"}) {
      for (const std::string topic : {"art", "crowd"}) {
        for (const std::string verb : {"depict", "attract"}) {
          pairs += fmt::format("{0}a draw {0}{1}\t{0}a {2} {0}{1}\t{3}\n", topic, object, verb,
                               (topic == "art") == (verb == "depict") ? 7 : 1);
        }
      }
    }
    scratch_.write("senses.tsv", pairs + "arta draw unicorn\tarta juggle artb\t1\n");
    scratch_.write("job.toml", R"(
      corpus.files = "corpus.conllu"
      triples = { min_count = 1, min_noun_count = 1 }
      vectors = { dimensions = 6, min_count = 1, weighting = "ppmi" }
      [[benchmark]]
      name = "senses"
      test = "senses.tsv"
    )");
  }

  std::string path(const std::string& name) const { return scratch_.path() / name; }

  test::Finished run(const test::Words& settings, const std::string& out = "out", int ranks = 0) {
    test::Words arguments{"run", path("job.toml"), "--out", path(out)};
    for (const std::string& setting : settings)
      arguments.insert(arguments.end(), {"--set", setting});
    return test::syntagma(arguments, ranks);
  }

  ResultTable table(const std::string& name, const std::string& out = "out") const {
    return open_results(path(out)).read_table(name);
  }

  /// One value for each run.
  Numbers scores(const std::string& benchmark, const std::string& metric) const {
    const ResultTable all = table("scores");
    Numbers values;
    for (std::size_t r = 0; r < all.rows(); ++r) {
      if (all.texts("benchmark")[r] == benchmark && all.texts("metric")[r] == metric) {
        values.push_back(all.numbers("value")[r]);
      }
    }
    return values;
  }

  test::Scratch scratch_;
};

TEST_F(VerbJob, TuningNeedsSomethingToChooseOn) {
  const auto finished = run({"tune.verbs.rank=[2, 4]"});
  EXPECT_EQ(finished.status, 2);
  EXPECT_NE(finished.err.find("nothing to choose on"), std::string::npos) << finished.err;
}

TEST_F(VerbJob, CentringOnTheBenchmarksOwnWordsIsReported) {
  scratch_.write("vectors.txt", "cat 1 0 1\ndog 1 1 0\ncar 0 1 2\n");
  scratch_.write("words.tsv", "a\tb\tscore\ncat\tdog\t7\ncat\tcar\t2\ndog\tcar\t1\n");
  scratch_.write("job.toml",
                 "vectors = { method = 'file', path = 'vectors.txt' }\n"
                 "[[benchmark]]\nname = 'words'\ntest = 'words.tsv'\n");
  EXPECT_EQ(run({}).err.find("own words"), std::string::npos);
  EXPECT_NE(run({"vectors.center=true"}).err.find("own words"), std::string::npos);
}

TEST_F(VerbJob, TrainedModelsFindPlantedSensesAlikeOnAnyNumberOfRanks) {
  const test::Words sweep{R"(sweep.verbs.model=["cp", "full", "exemplar", "selectional + plf"])",
                          R"(sweep.verbs.solver=["fast", "adadelta"])", "sweep.verbs.rank=[2, 4]"};
  const auto finished = run(sweep);
  ASSERT_EQ(finished.status, 0) << finished.err;
  const Numbers spearman = scores("senses", "spearman");
  EXPECT_EQ(spearman.size(), 4 + 2 + 1 + 1);  // settings that a model ignores collapse
  for (const double value : spearman) EXPECT_GT(value, 0.8);
  EXPECT_EQ(table("runs").column("parameters").text(0), "36");
  const Numbers losses = table("losses").numbers("training");
  EXPECT_LT(losses.at(3), losses.at(0));

  ASSERT_EQ(run(sweep, "three", 3).status, 0);
  EXPECT_EQ(table("predictions").numbers("predicted"),
            table("predictions", "three").numbers("predicted"));
}

TEST_F(VerbJob, ReportsCoverageMissingWordsAndHeldOutTriples) {
  const auto finished = run({"verbs.model=full", "verbs.held_out=0.2"});
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(table("scores").integers("n")[0], 13);
  EXPECT_EQ(table("scores").integers("covered")[0], 12);
  EXPECT_EQ(table("missing").texts("word"), (Texts{"juggle::v", "unicorn::n"}));
  EXPECT_EQ(test::occurrences(finished.err, "1 of 13 pairs"), 1);
  EXPECT_EQ(table("ratings").rows(), 13);
  EXPECT_GT(scores("held-out", "cosine").at(0), 0.5);

  // Held-out triples are not trained on.
  const auto trained_triples = [&] {
    for (const Artifact& artifact : artifacts_of_run(path("out"), "")) {
      if (artifact.stage() == "verbs") return TrainedVerbs(artifact).triples().at(0);
    }
    return std::int64_t{0};
  };
  const std::int64_t fewer = trained_triples();
  ASSERT_EQ(run({"verbs.model=full"}).status, 0);
  EXPECT_EQ(fewer, trained_triples() - trained_triples() / 5);
}

TEST_F(VerbJob, PlausibilityTeachesAdditionWhichSubstituteSuits) {
  const auto finished = run({R"(sweep.verbs.model=["verb", "add"])",
                             "sweep.verbs.plausibility=[0, 2]", "verbs.held_out=0.3"});
  ASSERT_EQ(finished.status, 0) << finished.err;
  const Numbers passed = scores("held-out", "substitution");
  ASSERT_EQ(passed.size(), 4);
  EXPECT_EQ(passed[0], 0.5);  // the verb alone knows nothing of its nouns
  EXPECT_EQ(passed[3], 1);
  EXPECT_GT(scores("senses", "spearman").at(3), 0.8);
}

TEST_F(VerbJob, ExportedTensorsAndTheLoadedModelGiveTheRunsPredictions) {
  for (const std::string model : {"cp", "full"}) {
    ASSERT_EQ(run({"verbs.model=" + model, "verbs.count_power=1"}).status, 0);
    const std::vector<Phrase> pair{{"arta::n", "draw::v", "artb::n"},
                                   {"arta::n", "depict::v", "artb::n"}};
    const auto composed = load_composer(artifacts_of_run(path("out"), "")).compose(pair);
    EXPECT_NEAR(*phrase_similarity(composed[0], composed[1]),
                table("predictions").numbers("predicted")[0], 1e-6);

    test::Words command{"export", path("out"), "--stage", "verbs",
                        "--only", "draw",      "-o",      path("v.h5")};
    ASSERT_EQ(test::syntagma(command).status, 0);
    EXPECT_TRUE(H5Reader(path("v.h5")).has(model == "cp" ? "verbs/draw::v/P" : "verbs/draw::v/A"));
    command.push_back("--expand");
    ASSERT_EQ(test::syntagma(command).status, 0);
    const H5Reader file(path("v.h5"));
    ASSERT_EQ(file.shape("tensors"), (Shape{1, 6, 6, 6}));
    const Space words{StringIndex(file.read_strings("labels")), file.read_matrix("vectors")};
    const auto s = words.find("arta::n"), o = words.find("artb::n");
    const std::vector<float> tensor = file.read<float>("tensors");
    for (std::size_t l = 0; l < 6; ++l) {
      double sum = 0;
      for (std::size_t jk = 0; jk < 36; ++jk) sum += tensor[l * 36 + jk] * s[jk / 6] * o[jk % 6];
      EXPECT_NEAR(sum, composed[0].vector[l], 1e-4);
    }
  }
}

TEST_F(VerbJob, RefusesAMisspeltModelBeforeAnyWork) {
  const auto finished = run({"verbs.model=exemplr"});
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(test::occurrences(finished.err, "mean 'exemplar'"), 1) << finished.err;
}

}  // namespace
}  // namespace syntagma
