// Relations, rankings, and examples with their own trees and features.
#include <map>

#include "support/parsed.hpp"
#include "support/support.hpp"
#include "syntagma/datasets/dataset.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/learn/ranking.hpp"
#include "syntagma/learn/task_scores.hpp"

namespace syntagma {
namespace {

class TaskData : public ::testing::Test {
 protected:
  Dataset read(std::string_view text, const DatasetOptions& options = {}) const {
    return read_dataset(scratch.write("set.tsv", text), options);
  }
  auto refused(std::string_view text, std::initializer_list<std::string_view> parts,
               const DatasetOptions& options = {}) const {
    return test::refuses([&] { read(text, options); }, parts);
  }
  static std::string entity(const Example& example, std::size_t e) {
    const auto [begin, end] = example.entities.value().at(e);
    return example.a.substr(begin, end - begin);
  }
  test::Scratch scratch;
};

TEST_F(TaskData, MarksAreTakenOutOfTheText) {
  const Dataset data = read(
      "7\t\"The<e1>dog</e1> ate <E2> red meat </E2>.\"\r\nEats(e1,e2)\r\nComment: <e1>\r\n\r\n");
  EXPECT_EQ(data.examples[0].id, "7");
  EXPECT_EQ(data.examples[0].a, "The dog ate red meat .");
  EXPECT_EQ(data.examples[0].label, "Eats(e1,e2)");
  EXPECT_EQ(entity(data.examples[0], 0), "dog");
  EXPECT_EQ(entity(data.examples[0], 1), "red meat");
  const std::string good = "text\tlabel\n<e1>a</e1> <e2>b</e2>\tx\n";
  EXPECT_TRUE(refused(good + "<e1>a <e2>b</e2>\ty\n", {"set.tsv:3", "<e1> is not closed"}));
  EXPECT_TRUE(refused(good + "a b\ty\n", {"set.tsv:3", "<e1> is missing"}));
  EXPECT_TRUE(refused(good + "<e1>a</e1> <e2> </e2>\ty\n", {"set.tsv:3", "has no word"}));
}

TEST_F(TaskData, OffsetsCountCharacters) {
  const DatasetOptions options{
      .columns = {{"e1_start", "i"}, {"e1_end", "j"}, {"e2_start", "k"}, {"e2_end", "l"}}};
  const std::string header = "text\tlabel\ti\tj\tk\tl\n";
  const Dataset data = read(header + "café  in Köln\tx\t9\t13\t0\t4\n", options);
  EXPECT_EQ(entity(data.examples[0], 0), "Köln");
  EXPECT_EQ(entity(data.examples[0], 1), "café");
  EXPECT_TRUE(refused(header + "a b\tx\t0\t1\t2\t4\n", {"set.tsv:2", "2 to 4"}, options));
}

TEST_F(TaskData, ARankingNeedsGroupsAndRelevances) {
  const DatasetOptions ranking{.ranking = true};
  const Dataset data = read("qid,query,passage,label\nq,who,me,Yes\nq,who,it,0\n", ranking);
  EXPECT_EQ(training_targets(data, true).values, (std::vector<double>{1, 0}));
  EXPECT_EQ(data.examples[1].group + data.examples[1].b, "qit");
  EXPECT_TRUE(refused("a,b,label\nwho,me,1\n", {"set.tsv:2", "no group"}, ranking));
  EXPECT_TRUE(refused("qid,a,b,label\nq,who,me,maybe\n", {"set.tsv:2", "maybe"}, ranking));
}

TEST_F(TaskData, TrecQaIsReadWithoutItsAnswerLines) {
  const std::string start =
      "<QApairs id='3.1'>\n<question>\nWho\t?\nWP\t.\n</question>\n<positive>\nA&B\t-LRB-\t<\nNN\n";
  const Dataset data = read(start + "A&B\n</positive>\n<negative>\nno\n</negative>\n</QApairs>\n");
  EXPECT_EQ(data.texts(), (std::vector<std::string_view>{"Who ?", "A&B ( <", "Who ?", "no"}));
  EXPECT_EQ(data.examples[1].id + " " + data.examples[1].label, "3.1-2 0");
  EXPECT_TRUE(refused(start + "<negative>\n", {"set.tsv:6", "not closed"}));
  EXPECT_TRUE(refused(start, {"ends within"}));
}

TEST_F(TaskData, ExampleFilesKeepAllTheirTreesAndVectors) {
  const Dataset light = read(
      "+1 qid:4 |BT| (A a) |BT| (B b) |ET| 3:0.5 |BV| 1:2 |EV| # note\n"
      "-1 qid:4 |BT| (A c) |BT| |ET| |BV| 2:7 |EV|\n");
  EXPECT_EQ(light.examples[1].trees_a.size(), 2U);
  EXPECT_EQ(light.examples[1].group, "4");
  EXPECT_EQ(light.scored_features("v1").rows.dense(0, 2, 1), MatrixD(2, 1, {0.5, 0}));
  EXPECT_EQ(light.scored_features("v2").rows.dense(0, 2, 2), MatrixD(2, 2, {2, 0, 0, 7}));
  const Dataset kelp = read(
      "yes |<| |BT:t| (A a) |ET| |BV:bow| a::n:1 |EV| |,| |BS:s| 1:1 |ES| |BT:t| (B b) |ET| |>| "
      "|BDV:sims| 0.5,2 |EDV|\n");
  EXPECT_EQ(kelp.examples[0].trees_b.at(0).brackets, "(B b)");
  EXPECT_EQ(kelp.scored_features("a.bow").columns[0], "a::n");
  EXPECT_EQ(kelp.scored_features("sims").rows.values, (std::vector{0.5, 2.0}));
  EXPECT_EQ(kelp.features.size(), 2U);
  EXPECT_TRUE(refused("1 |BT| (A a) |ET| 1:x\n", {"set.tsv:1", "not a number"}));
  EXPECT_TRUE(
      refused("1 |BT| (A a) |ET|\n2 |BT| (A a) |BT| (A a) |ET|\n", {"set.tsv:2", "2 trees"}));
}

TEST_F(TaskData, FeaturesMustBeNumbersWithARowForEachExample) {
  const std::string table = "tree\tlabel\tsize\n(A a)\tx\t1,5\n(A b)\ty\t";
  EXPECT_TRUE(refused(table + "n/a\n", {"set.tsv:3", "n/a", "size"}, {.features = {"size"}}));
  Dataset data = read(table + "2\n", {.features = {"size"}});
  EXPECT_TRUE(data.has_trees() && !data.has_texts);
  const auto add = [&](std::string_view rows) {
    add_feature_files(data, std::array{scratch.write("rows.svm", rows)});
  };
  EXPECT_TRUE(test::refuses([&] { add("1 1:2\n"); }, {"set.tsv:3", "1 rows for 2"}));
  EXPECT_TRUE(test::refuses([&] { add("1 1:2\n1 1:nan\n"); }, {"rows.svm:2", "not a number"}));
  add("1 9:2\n0\n");
  EXPECT_EQ(data.scored_features("file").rows.dense(0, 2, 1), MatrixD(2, 1, {2, 0}));
  EXPECT_EQ(data.scored_features("size").rows.values, (std::vector{1.5, 2.0}));
}

TEST_F(TaskData, AMarkForThousandsIsNotSilentlyADecimal) {
  const DatasetOptions options{.features = {"size"}};
  const auto table = [](const std::string& first, const std::string& second) {
    return "tree\tlabel\tsize\n(A a)\tx\t" + first + "\n(A b)\ty\t" + second + "\n";
  };
  EXPECT_TRUE(refused(table("3", "1,200"), {"set.tsv:3", "thousands"}, options));
  const test::Warnings warnings;
  EXPECT_EQ(read(table("0,125", "1,200"), options).features[0].rows.values[1], 1.2);
  read(table("3.000", "1.200"), options);
  EXPECT_FALSE(warnings.have("thousands"));
  read(table("3", "1.200"), options);
  EXPECT_TRUE(warnings.have("set.tsv:3"));
}

TEST(PublishedTasks, HaveTheirSizes) {
  SKIP_WITHOUT_DATA();
  const test::Warnings warnings;
  const Dataset relations = read_dataset(test::data_path("eval/semeval2010-8/TEST_FILE_FULL.TXT"));
  EXPECT_EQ(relations.examples.size(), 2717U);
  EXPECT_EQ(training_targets(relations, false).classes.size(), 19U);
  const Targets answers = test_targets(read_dataset(test::data_path("eval/trecqa/TEST.xml")), {});
  EXPECT_EQ(answers.values.size(), 1517U);
  EXPECT_EQ(std::ranges::count(rank_groups(answers, answers.values), true, &GroupRanking::scored),
            68);
}

TEST(RelationScore, IsTheOfficialScorersOnItsExample) {
  const auto folder = test::data_path("eval/semeval2010-8/scorer-example");
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "SYNTAGMA_DATA lacks the scorer's example";
  StringIndex classes(std::vector<std::string>{"Other"});  // a skipped item counts as that
  const auto read = [&](const char* name) {
    std::map<int, double> answers;
    for (const std::string& line : read_text_file(folder / name).lines)
      answers[std::stoi(line)] = classes.intern(line.substr(line.find('\t') + 1));
    return answers;
  };
  auto proposed = read("proposed_answer1.txt");
  Targets gold;
  std::vector<double> predicted;
  for (const auto& [id, answer] : read("answer_key1.txt")) {
    gold.values.push_back(answer);
    predicted.push_back(proposed[id]);
  }
  gold.classes = classes.strings();
  EXPECT_NEAR(find_task("relations").metrics[0].score(gold, predicted), 0.6409, 5e-5);
}

}  // namespace
}  // namespace syntagma
