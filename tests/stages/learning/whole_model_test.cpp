// An exported model predicts any text as its job would, and says what it does not cover.
#include <fmt/core.h>

#include <sstream>

#include "support/program.hpp"
#include "syntagma/job/key.hpp"
#include "syntagma/learn/task_scores.hpp"
#include "syntagma/store/h5.hpp"

namespace syntagma {
namespace {

class WholeModel : public ::testing::Test {
 protected:
  /// Cats and vans are in no training text, and rare in the corpus. Yetis are nowhere.
  WholeModel() {
    scratch.write("train.tsv",
                  "a\tb\tlabel\ndog bites man\tman feeds dog\tanimal\ncar hits wall\tman drives "
                  "car\tvehicle\n"
                  "dog bites wall\tdog feeds dog\tanimal\ncar hits man\tcar drives car\tvehicle\n");
    scratch.write("seen.tsv", "a\tb\tlabel\ndog hits man\tman feeds car\tanimal\n");
    scratch.write("new.tsv",
                  "a\tb\tlabel\ncat bites man\tdog feeds cat\tanimal\nvan hits wall\tcar drives "
                  "van\tvehicle\n"
                  "yeti bites cat\tman feeds van\tanimal\n");
    scratch.write(
        "vectors.txt",
        "dog 1 0 0\nCat 1 0.1 0\ncar 0 1 0\nvan::n 0.1 1 0\nvan 5 0 1\nman 1 1 1\nwall 0 1 2\n"
        "bites 2 0 1\nfeeds 3 1 1\nhits 0 2 1\ndrives 1 3 0\n");
    std::string text = "cat bites man\nvan hits wall\n";
    for (int i = 0; i < 30; ++i)
      text += "dog bites man\nman feeds dog\ncar hits wall\nman drives car\n";
    const auto plain = scratch.write("corpus.txt", text);
    scratch.write("corpus.conllu", test::Process({"awk", "-f", parser, plain}).wait().out);
  }

  test::Finished run(const std::string& sections, const std::string& test_set, int status = 0) {
    const auto job = scratch.write(
        "job.toml", fmt::format("[parser]\ncommand = ['awk', '-f', '{}', '{{input}}']\n"
                                "[[benchmark]]\nname = 'toy'\ntrain = 'train.tsv'\ntest = '{}'\n{}",
                                parser, test_set, sections));
    test::Finished finished = test::syntagma({"run", job, "--out", out});
    EXPECT_EQ(finished.status, status) << finished.err;
    return finished;
  }
  ResultTable table(const std::string& name) const {
    return H5Reader(out / "results.h5").read_table(name);
  }
  std::string learner() const { return table("models").texts("learner").at(0); }
  void export_learner() const {
    ASSERT_EQ(test::syntagma({"export", out / "artifacts" / learner(), "-o", model}).status, 0);
  }
  test::Finished predict(const std::string& file, const test::Words& more = {}) const {
    test::Words words{"predict", model, scratch.path() / file, "--command",
                      "awk -f \"" + parser + "\""};
    words.insert(words.end(), more.begin(), more.end());
    return test::syntagma(words);
  }
  static std::vector<Texts> cells(const std::string& csv) {
    std::vector<Texts> rows;
    std::istringstream lines(csv.substr(csv.find('\n') + 1));
    for (std::string line; std::getline(lines, line);) {
      std::istringstream row(line);
      rows.emplace_back();
      for (std::string cell; std::getline(row, cell, ',');) rows.back().push_back(cell);
    }
    return rows;
  }

  test::Scratch scratch;
  const std::string parser = test::source_path("tests/support/stand_in_parser.awk");
  const std::filesystem::path out = scratch.path() / "out", model = scratch.path() / "model.h5";
  const std::string from_file = "[vectors]\nmethod = 'file'\npath = 'vectors.txt'\n",
                    smoothed = "[kernel]\nkind = 'add + stk0'\n[learner]\npair_kernel = 'rr'\n";
};

TEST_F(WholeModel, PredictsNewWordsAsItsJobDoesWhateverTheTestSet) {
  const std::string tagged = "[corpus]\nfiles = 'corpus.conllu'\n",
                    plain = "[corpus]\nfiles = 'corpus.txt'\n",
                    small = "[vectors]\ndimensions = 4\n";
  for (const std::string& sections :
       Texts{from_file + smoothed, from_file + "center = true\n" + smoothed,
             from_file + "[learner]\nsimilarities = ['tws', 'centroid']\n",
             from_file + "[kernel]\nkind = 'stk0'\nleaves = 'tags'\nlandmarks = "
                         "6\n[learner]\nmethod = 'linear'\npair_kernel = 'rrtws'\n",
             tagged + from_file + "dimensions = 4\njoin = 'window'\ncenter = true\n" + smoothed,
             tagged + small + smoothed, plain + small + "center = true\n" + smoothed,
             tagged + small + "method = 'pv'\nepochs = 2\nsample = 0\n" + smoothed}) {
    SCOPED_TRACE(sections);
    run(sections, "seen.tsv");
    const std::string trained = learner();
    export_learner();
    run(sections + "[[benchmark]]\nname = 'other'\ntrain = 'new.tsv'\ntest = 'seen.tsv'\n",
        "new.tsv");
    EXPECT_EQ(learner(), trained);
    const ResultTable items = table("predictions");
    std::filesystem::remove_all(out);

    const test::Finished predicted = predict("new.tsv");
    const auto rows = cells(predicted.out);
    ASSERT_EQ(rows.size(), 3U) << predicted.err;
    for (std::size_t i = 0; i < 3; ++i) {
      EXPECT_NEAR(std::stod(rows[i][2]), items.numbers("decision")[i], 1e-5);
      EXPECT_EQ(rows[i][3], i < 2 ? "1" : "0");
      EXPECT_EQ(items.integers("covered")[i], i < 2 ? 1 : 0);
    }
    EXPECT_NE(predicted.err.find("1 (yeti::n)"), std::string::npos) << predicted.err;
  }
}

TEST_F(WholeModel, ItsRunComposesAWordThatOnlyTheCorpusHas) {
  const std::string job =
      "[corpus]\nfiles = 'corpus.conllu'\n[vectors]\ndimensions = 4\n" + smoothed;
  const auto similarity = [&](const std::string& test_set) {
    run(job, test_set);
    const test::Finished found = test::syntagma({"similarity", out, "cat::n", "dog::n"});
    EXPECT_EQ(found.status, 0) << found.err;
    return std::atof(found.out.c_str());
  };
  const double in_test_set = similarity("new.tsv");
  EXPECT_GT(in_test_set, 0);
  EXPECT_NEAR(similarity("seen.tsv"), in_test_set, 1e-5);
}

TEST_F(WholeModel, ASmallModelNamesTheWordsThatItLacks) {
  run(from_file + "keep_all = false\n" + smoothed, "seen.tsv");
  export_learner();
  const test::Finished predicted = predict("new.tsv");
  EXPECT_EQ(cells(predicted.out).at(0).at(3), "0");
  EXPECT_NE(predicted.err.find("cat::n, van::n, yeti::n"), std::string::npos) << predicted.err;
}

TEST_F(WholeModel, AnExplanationNeedsNoGuardAndAUsersTextKeepsIt) {
  scratch.write("train.tsv", "text\tlabel\nwe love it\t=good\nwe hate it\tbad\n");
  scratch.write("new.tsv", "id\ttext\tlabel\n+A1\tyou love us\t=good\n");
  run("", "new.tsv");
  export_learner();
  const Texts row = cells(predict("new.tsv", {"--explain", "1"}).out).at(0);
  EXPECT_EQ(row.at(0), "'+A1");
  EXPECT_EQ(row.at(1), "'=good");
  EXPECT_TRUE(row.at(4).starts_with("(")) << row[4];
  EXPECT_NE(row[4].find(") +0."), std::string::npos) << row[4];
}

TEST_F(WholeModel, AnUndefinedScoreGetsAWarningOrARefusal) {
  scratch.write("train.tsv",
                "a\tb\tscore\nwe love it\twe love it\t1.5\nwe hate it\tyou see us\t0.5\n");
  scratch.write("same.tsv",
                "a\tb\tscore\nwe love it\twe love it\t3.5\nwe hate it\tyou see us\t3.5\n");
  EXPECT_NE(run("", "same.tsv").err.find("the pearson of toy is undefined"), std::string::npos);
  EXPECT_NE(run("task = 'similarity'\n", "same.tsv", 2).err.find("every label is"),
            std::string::npos);
}

TEST(BenchmarkTask, OffersTheRowsOfTheTable) {
  Texts names;
  for (const TaskKind& task : task_kinds()) names.emplace_back(task.name);
  EXPECT_EQ(kBenchmarkTask.rules.choices(), names);
}

TEST_F(WholeModel, HasTheFilesFunctionWordsAndTheJobsWayOfReadingTrees) {
  const auto parse = [](const char* small, const char* noun) {
    return fmt::format("{} KLEIN 2 nk\n{} NN 0 root\n\n", small, noun);
  };
  scratch.write("vectors.txt",
                "dog 1 0 0\ncar 0 1 0\nin 1 0 1\non 1 0.1 1\nby 0 1 -1\nat 0.1 1 -1\n");
  scratch.write("train.tsv", "text\tlabel\nin dog\tx\nin car\tx\nby dog\ty\nby car\ty\n");
  scratch.write("train.conll",
                parse("in", "dog") + parse("in", "car") + parse("by", "dog") + parse("by", "car"));
  // Only their vectors tell what "on" and "at" are like.
  scratch.write("new.tsv", "text\tlabel\non dog\tx\nat dog\ty\non car\tx\nat car\ty\n");
  const auto parses = scratch.write("new.conll", parse("on", "dog") + parse("at", "dog") +
                                                     parse("on", "car") + parse("at", "car"));
  const auto job = scratch.write(
      "job.toml", from_file +
                      "[corpus]\ntag_map = { KLEIN = 'ADP' }\n[learner]\nc = 1000\n"
                      "[kernel]\nkind = 'stk0'\nleaves = 'tags'\nprojection = 'grct'\ntags = "
                      "'universal'\ncolumns = 'FORM XPOS HEAD DEPREL'\n"
                      "[[benchmark]]\ntrain = 'train.tsv'\ntest = 'new.tsv'\ntrain_parses = "
                      "'train.conll'\ntest_parses = 'new.conll'\n");
  const test::Finished finished = test::syntagma({"run", job, "--out", out});
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(table("word_coverage").integers("without_vector"), (Integers{0, 0}));
  EXPECT_EQ(table("scores").numbers("value").at(0), 1);
  export_learner();
  const test::Finished predicted =
      test::syntagma({"predict", model, scratch.path() / "new.tsv", "--parses", parses});
  std::string labels;
  for (const Texts& row : cells(predicted.out)) labels += row.at(1);
  EXPECT_EQ(labels, "xyxy") << predicted.out << predicted.err;
}

}  // namespace
}  // namespace syntagma
