#include "syntagma/datasets/dataset.hpp"

#include "support/parsed.hpp"
#include "support/pipe.hpp"
#include "support/support.hpp"

namespace syntagma {
namespace {

using test::refuses;

class Datasets : public ::testing::Test {
 protected:
  Dataset read(const std::string& name, std::string_view text, const DatasetOptions& options = {}) {
    return read_dataset(scratch.write(name, text), options);
  }
  /// Each scored example as "id|a|b|label", with semicolons between.
  static std::string listed(const Dataset& data) {
    std::string list;
    for (const Example* e : data.scored())
      list += e->id + "|" + e->a + "|" + e->b + "|" + e->label + ";";
    return list;
  }
  test::Scratch scratch;
};

constexpr std::string_view kThreeWayRte = R"(<?xml version="1.0"?>
<!DOCTYPE set [<!ENTITY outside SYSTEM "secret.txt">]>
<any>
<pair id="7" entailment="ENTAILMENT"><t>A &amp; B
  <b>met</b> <i>us</i></t><h>&outside;</h></pair>
<pair id="9" entailment="unknown"><t>x</t><h><![CDATA[y < z]]></h></pair>
<pair id="2" value="FALSE"><t>x</t><h>y</h></pair>
</any>)";

TEST_F(Datasets, RteHasTwoClassesOrThreeAndLoadsNoEntity) {
  scratch.write("secret.txt", "secret");
  std::string warning;
  const WarningScope scope([&](const std::string& text) { warning = text; });
  const Dataset data = read("r.xml", kThreeWayRte);
  EXPECT_NE(warning.find("r.xml:5: &outside;"), std::string::npos) << warning;
  EXPECT_EQ(listed(data), "7|A & B met us|&outside;|YES;9|x|y < z|NO;2|x|y|NO;");
  EXPECT_EQ(data.examples[1].where.line, 6U);
  EXPECT_EQ(training_targets(read("r.xml", kThreeWayRte, {.fine_labels = true}), false).classes,
            (std::vector<std::string>{"CONTRADICTION", "ENTAILMENT", "UNKNOWN"}));
}

TEST_F(Datasets, RteEntitiesOfHtmlAndOfTheFileBecomeTheirText) {
  const Dataset data = read("r.xml", R"(<!DOCTYPE set [<!ENTITY co "Smith's &amp;
Co"> <!ENTITY both '&co;&hellip;'>]><set>
<pair id='&co;' value="TRUE"><t>&both; caf&eacute;&nbsp;&#233; &yuml;</t><h>&amp;co; R&D <![CDATA[&co;]]></h></pair></set>)");
  EXPECT_EQ(listed(data), "Smith's & Co|Smith's & Co… café\u00a0é ÿ|&co; R&D &co;|YES;");
  EXPECT_EQ(data.examples[0].where.line, 3U);

  std::string doubling = "<!DOCTYPE a [<!ENTITY e0 'some text'>";
  for (int i = 0; i < 40; ++i) {
    const std::string earlier = "&e" + std::to_string(i) + ";";
    doubling += "<!ENTITY e" + std::to_string(i + 1) + " '" + earlier + earlier + "'>";
  }
  EXPECT_TRUE(refuses([&] { read("r.xml", doubling + "]><a/>"); }, {"r.xml:1", "entities add"}));
}

TEST_F(Datasets, RteNeedNotBeQuiteWellFormed) {
  const std::string file =
      "\n<?xml version='1.0'?><!DOCTYPE s SYSTEM 'rte.dtd'><s><!-- a -- b -->"
      "<pair id='<1' value='TRUE'><t>A & B\fmet</t><h>x</h></pair></s>\n";
  EXPECT_EQ(listed(read("r.xml", file + file)), "<1|A & B met|x|YES;<1|A & B met|x|YES;");
}

TEST_F(Datasets, BadRteIsRefusedAtItsLine) {
  EXPECT_TRUE(refuses([&] { read("r.xml", "<a>\n<pair>\n<t>x</h></pair></a>"); },
                      {"r.xml:3", "malformed"}));
  EXPECT_TRUE(
      refuses([&] { read("r.xml", "<a>\n<pair value='MAYBE'/></a>"); }, {"r.xml:2", "MAYBE"}));
  EXPECT_TRUE(
      refuses([&] { read("r.xml", "<a><pair value='TRUE'><t>x</t></pair></a>"); }, {"empty"}));
  EXPECT_TRUE(refuses([&] { read("r.xml", "<a/>"); }, {"no examples"}));
}

TEST_F(Datasets, StsKeepsQuotesAndLeavesUnscoredPairsOut) {
  const auto with_gold = [&](std::string_view gold) {
    scratch.write("STS.gs.x.txt", gold);
    return listed(read("STS.input.x.txt", "\"a\tb\"\nc\td\tsource\ne\tf\n\n"));
  };
  EXPECT_EQ(with_gold("1\n\n2.5\n"), "1|\"a|b\"|1;3|e|f|2.5;");
  EXPECT_EQ(with_gold("\n2\n\n"), "2|c|d|2;");
  EXPECT_EQ(with_gold("1\r\n2\r\n\r\n\r\n"), "1|\"a|b\"|1;2|c|d|2;");
  EXPECT_EQ(with_gold("\n1\n2\n3\n\n"), "1|\"a|b\"|1;2|c|d|2;3|e|f|3;");
  EXPECT_EQ(with_gold("1\n\n2\n\n3\n\n"), "1|\"a|b\"|1;2|c|d|2;3|e|f|3;");
  EXPECT_TRUE(refuses([&] { with_gold("1\n\n2\n3\n"); }, {"4 lines for 3 pairs"}));
  EXPECT_TRUE(refuses([&] { with_gold("\n1\n\n3\n"); }, {"4 lines for 3 pairs"}));
  EXPECT_TRUE(refuses([&] { with_gold("\n\n2\n3\n"); }, {"4 lines for 3 pairs"}));
  EXPECT_TRUE(refuses([&] { with_gold("1\n2\n"); }, {"2 lines for 3 pairs"}));
  EXPECT_TRUE(refuses([&] { with_gold("\n1\n2\n\n"); }, {"4 lines for 3 pairs"}));
  EXPECT_TRUE(refuses([&] { with_gold("1\nhigh\n3\n"); }, {"STS.gs.x.txt:2", "high"}));
}

TEST_F(Datasets, TrecHasCoarseAndFineLabels) {
  constexpr std::string_view kText = "NUM:date When ?\nHUM:ind Who , me ?\n";
  EXPECT_EQ(listed(read("q", kText)), "1|When ?||NUM;2|Who , me ?||HUM;");
  EXPECT_EQ(listed(read_dataset(test::Pipe(kText).path())), listed(read("q", kText)));
  EXPECT_EQ(read("q", kText, {.fine_labels = true}).examples[0].label, "NUM:date");
}

TEST_F(Datasets, OneSetReadsTheSameAsTsvCsvAndJsonLines) {
  const std::string expected = "q1|Où, ça?|Ici.|1;q2|x y|z|0;";
  EXPECT_EQ(listed(read("d.tsv", "ID\tLabel\tA\tB\nq1\t1\tOù, ça?\tIci.\nq2\t0\tx y\tz\n")),
            expected);
  EXPECT_EQ(listed(read("d.csv", "key,t,h,y\nq1,\"Où, ça?\",Ici.,1\nq2,\"x\ny\",z,0\n",
                        {.columns = {{"a", "t"}, {"b", "h"}, {"id", "key"}, {"label", "y"}}})),
            expected);
  EXPECT_EQ(listed(read("d.tsv", "q1\t1\tOù, ça?\tIci.\nq2\t0\tx y\tz\n",
                        {.columns = {{"a", "3"}, {"b", "4"}, {"id", "1"}, {"label", "2"}}})),
            expected);
  EXPECT_EQ(listed(read("d.jsonl",
                        R"({"id": "q1", "premise": "O\u00f9, ça?", "hypothesis": "Ici.", "label": 1}

{"label": 0, "id": "q2", "premise": "x\ty", "hypothesis": "z", "more": [1, {}]})")),
            expected);
}

TEST_F(Datasets, AHeaderAboveNumberedColumnsIsNoExample) {
  const WarningScope quiet([](const std::string&) {});
  const DatasetOptions numbers{.columns = {{"label", "1"}, {"a", "2"}}};
  EXPECT_EQ(listed(read("d.csv", "topic,Text\npos,x\nneg,y\n", numbers)), "1|x||pos;2|y||neg;");
  EXPECT_EQ(listed(read("d.csv", "pos,text\npos,y\n", numbers)), "1|text||pos;2|y||pos;");
}

TEST_F(Datasets, MissingColumnsAndValuesAreRefused) {
  EXPECT_TRUE(refuses([&] { read("d.csv", "text,y\nx,1\n"); }, {"label", "columns"}));
  EXPECT_TRUE(refuses(
      [&] {
        read("d.csv", "text,y\nx,1\n", {.columns = {{"lable", "y"}}});
      },
      {"lable", "label"}));
  EXPECT_TRUE(
      refuses([&] { read("d.jsonl", "{\"a\":\"x\",\"label\":1}\n{\"a\":\"y\",\"label\":null}"); },
              {"d.jsonl:2", "label"}));
  EXPECT_TRUE(refuses([&] { read("d.jsonl", "{\"a\":\"x\",\"label\":1}\n{\"a\":"); },
                      {"d.jsonl:2", "JSON"}));
  EXPECT_TRUE(refuses([&] { read("d", "# mine\n{\"a\":\"x\",\"label\":1}"); }, {"d:1", "JSON"}));
}

TEST_F(Datasets, LabelsImplyTheTaskUnlessTheyAreAmbiguous) {
  EXPECT_TRUE(looks_like_regression(read("d.csv", "a;label\nx;1\ny;2,5\n")));
  EXPECT_FALSE(looks_like_regression(read("d.csv", "a,label\nx,0\ny,1\n")));
  EXPECT_TRUE(
      refuses([&] { looks_like_regression(read("d.csv", "a,label\nx,1\ny,2\nz,3\n")); }, {"task"}));
  EXPECT_TRUE(refuses([&] { training_targets(read("d.csv", "a,label\nx,yes\ny,YES\n"), false); },
                      {"every label"}));
  EXPECT_TRUE(
      refuses([&] { training_targets(read("d.csv", "a,label\nx,1\ny,?\n"), true); }, {"d.csv:3"}));
}

TEST_F(Datasets, TestClassesAreNumberedAsInTraining) {
  const Targets training = training_targets(read("d.csv", "a,label\nx,pos\ny,neg\n"), false);
  std::string warning;
  const WarningScope scope([&](const std::string& text) { warning = text; });
  EXPECT_EQ(test_targets(read("t.csv", "a,label\nx,POS\ny,mixed\n"), training).values,
            (std::vector<double>{1, 2}));
  EXPECT_NE(warning.find("mixed"), std::string::npos);
  EXPECT_TRUE(
      refuses([&] { test_targets(read("t.csv", "a,label\nx,1\ny,0\n"), training); }, {"no class"}));
}

TEST_F(Datasets, PublishedSetsHaveTheirPublishedSizes) {
  SKIP_WITHOUT_DATA();
  const WarningScope quiet([](const std::string&) {});
  const std::vector<std::pair<std::string, std::size_t>> sizes{
      {"rte/rte1_dev.xml", 567},
      {"rte/rte2_test.xml", 800},
      {"rte/rte3_dev.xml", 800},
      {"rte/rte5_test.xml", 600},
      {"sts2013/STS.input.OnWN.txt", 561},
      {"sts2012/train/STS.input.MSRpar.txt", 750},
      {"sick/SICK_test_annotated.txt", 4927},
      {"trec/train_5500.label", 5452}};
  for (const auto& [file, size] : sizes) {
    EXPECT_EQ(read_dataset(test::data_path("eval/" + file)).scored().size(), size) << file;
  }
}

TEST_F(Datasets, ADashIsNoClassUnlessAPlusIsOneToo) {
  test::Warnings warnings;
  const Dataset data = read("a.tsv", "text\tlabel\nx\tyes\ny\t-\nz\tno\n");
  EXPECT_EQ(listed(data), "1|x||yes;3|z||no;");
  EXPECT_EQ(data.texts().size(), 3U);
  EXPECT_TRUE(warnings.have("a.tsv:3") && warnings.have("1 of the 3"));
  EXPECT_EQ(listed(read("b.tsv", "text\tlabel\nx\t+\ny\t-\n")), "1|x||+;2|y||-;");
  EXPECT_EQ(listed(read("c.tsv", "text\tlabel\nx\t2\ny\t-1\n")), "1|x||2;2|y||-1;");
  EXPECT_TRUE(warnings.have("\"-1\" of 1 of the 2 examples is read as a class"));
}

TEST_F(Datasets, ASecondColumnOfTextsIsReadOrReported) {
  test::Warnings warnings;
  EXPECT_EQ(listed(read("a.tsv", "question\tsentence\tlabel\nwho naps\tcats nap\tyes\n")),
            "1|who naps|cats nap|yes;");
  const std::string table = "query\ttext\tlabel\nwho naps\tcats nap\tyes\n";
  EXPECT_FALSE(read("b.tsv", table, {.columns = {{"a", "text"}}}).pairs);
  EXPECT_EQ(warnings.text, "");
  EXPECT_FALSE(read("b.tsv", table).pairs);
  EXPECT_TRUE(warnings.have("\"query\" has texts too"));
  read("c.jsonl", R"({"text": "cats nap", "reply": "they do", "label": 1})");
  EXPECT_TRUE(warnings.have("\"reply\" has texts too"));
  EXPECT_EQ(listed(read("b.tsv", table, {.columns = {{"a", "1"}, {"b", "text"}}})),
            "1|who naps|cats nap|yes;");
}

TEST_F(Datasets, BracketsAreReadAsTreesAndNotAsTexts) {
  const DatasetOptions unlabelled{.labelled = false};
  for (const char* name : {"new.txt", "new.mrg"}) {
    const Dataset data = read(name, "\n(S\n\t(N a)\n  (V b))\n\n(S (N c))\n", unlabelled);
    ASSERT_EQ(data.examples.size(), 2U);
    EXPECT_FALSE(data.has_texts);
    EXPECT_EQ(data.examples[0].trees_a.at(0).brackets, "(S (N a) (V b))");
    EXPECT_EQ(data.examples[1].where.line, 6U);
  }
  const Dataset pair = read("new.txt", "((N a))\t((N b))\n", unlabelled);
  EXPECT_EQ(pair.examples.at(0).trees_b.at(0).brackets, "((N b))");
  for (const char* text : {"(AP) It fell (again)\n", "(so it (then) fell)\n", "((laughs)) yes\n"})
    EXPECT_TRUE(read("new.txt", text, unlabelled).has_texts) << text;
  EXPECT_TRUE(refuses([&] { read("train.mrg", "(S (N c))\n"); }, {"trees without labels"}));
  EXPECT_TRUE(refuses(
      [&] { read("new.conllu", "# text = a\n1\ta\ta\tX\tX\t_\t0\troot\t_\t_\n", unlabelled); },
      {"CoNLL-U", "--parses"}));
}

TEST_F(Datasets, ABlankLineBetweenTextsIsReported) {
  std::string warning;
  const WarningScope scope([&](const std::string& text) { warning = text; });
  EXPECT_EQ(listed(read("new.txt", "\na\nb\n\n", {.labelled = false})), "1|a||;2|b||;");
  EXPECT_EQ(warning, "");
  EXPECT_EQ(listed(read("new.txt", "a\n\nb\n", {.labelled = false})), "1|a||;2|b||;");
  EXPECT_NE(warning.find("new.txt:2: blank lines get no row"), std::string::npos) << warning;
}

}  // namespace
}  // namespace syntagma
