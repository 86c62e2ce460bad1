#include <algorithm>

#include "support/pipe.hpp"
#include "support/random_trees.hpp"
#include "syntagma/syntax/morphology.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

using Lines = std::vector<std::string>;

Lines read_back(std::string_view bytes, const TreeSettings& settings = {}, bool heads = false) {
  const test::Scratch scratch;
  Lines lines;
  for (const Tree& tree : read_tree_file(scratch.write("trees.txt", bytes), settings)) {
    lines.push_back(to_brackets(tree, heads));
  }
  return lines;
}

std::string root_head(std::string_view text, const TreeSettings& settings = {}) {
  const Tree tree = parse_brackets(text, settings);
  return tree.head_key(tree.roots()[0]);
}

bool file_refused(std::string_view bytes, std::initializer_list<std::string_view> parts,
                  const TreeSettings& settings = {}) {
  const auto result = test::refuses([&] { read_back(bytes, settings); }, parts);
  EXPECT_TRUE(result);
  return result;
}

TEST(PennFile, EveryLayoutGivesTheSameTree) {
  const Lines want{"(S (NP (NN dog)) (VP (VB go)))"};
  for (const char* text : {"(S (NP (NN dog)) (VP (VB go)))", "(S(NP(NN(dog)))(VP(VB(go))))",
                           "\xEF\xBB\xBF\r\n( (S\r\n  (NP (NN dog))\r\n\r\n\t(VP (VB go) ) ) )\r\n",
                           "# id = 1\n(ROOT (S (NP-SBJ-1 (NN dog)) (VP=2 (VB go))))",
                           "(TOP (S (NP (NN dog) (HYPH )) (VP (VB go) (S (NP (-NONE- *T*-1))))))",
                           "(S1\n(S\n(NP (NN dog))\n(VP (VB go))))"}) {
    EXPECT_EQ(read_back(text), want) << text;
  }
}

TEST(PennFile, RawLabelsKeepTheTreeAsWritten) {
  const std::string text = "(ROOT (S (NP-SBJ (-NONE- *)) (VP (VB go))))";
  EXPECT_EQ(read_back(text, {.raw_labels = true}), Lines{text});
}

TEST(PennFile, AFailedParseKeepsItsRowAndAnOuterBracketMayHoldAForest) {
  EXPECT_EQ(read_back("(())\n(ROOT (A a) (B b))\n(ROOT)\n"),
            (Lines{"(())", "( (A a) (B b))", "(())"}));
  EXPECT_EQ(read_back("(())\n", {.raw_labels = true}), Lines{"(())"});
  EXPECT_EQ(parse_brackets("(ROOT (A a) (B b))").roots().size(), 2);
}

TEST(PennFile, OddWordsAreWords) {
  const Tree tree =
      parse_brackets("(X (-LRB- -LRB-) (-LRB- \\() (NNP New  York) (if-then a-B) (-RRB- \\)))");
  EXPECT_EQ(to_brackets(tree),
            "(X (-LRB- -LRB-) (-LRB- -LRB-) (NNP New York) (if-then a-B) (-RRB- -RRB-))");
  EXPECT_EQ(tree.words()[0], (TreeWord{"(", "(::x"}));
  EXPECT_EQ(tree.words()[0], tree.words()[1]);
  EXPECT_EQ(read_back("(X (SYM \\))\n(Y y)").size(), 2);
  EXPECT_EQ(parse_brackets("(NN cafe\u0301)"), parse_brackets("(NN caf\u00e9)"));
}

TEST(PennFile, UnbalancedBracketsAreRefusedWhereTheTreeBegan) {
  file_refused("(A a)\n(S\n (B b)\n(C c)\n", {"trees.txt:2", "unclosed"});
  file_refused("(A a)\n(S\n (B b))\n (C c))\n", {"trees.txt:2", "extra"});
  file_refused("(ROOT (A a)\n(ROOT (B b)))\n", {"trees.txt:1", "unclosed"});
  file_refused("(S (A a)\n(S (B b))\n(S (C c)))\n", {"trees.txt:1", "unclosed"});
  EXPECT_EQ(read_back("(S\n(S (A a))\n(S (B b)))\n"), Lines{"(S (S (A a)) (S (B b)))"});
  file_refused("(A a)\nS (B b))\n", {"trees.txt:2", "outside"});
  file_refused("The dog barks.\n", {"trees.txt:1", "does not begin a tree"});
  file_refused("# nothing\n", {"no tree"});
  file_refused(std::string(60'000, '(') + std::string(60'000, ')'), {"50000"});
}

TEST(PennFile, TreesAndLineNumbersSurviveTheReadersBlocks) {
  std::string text, wide = "(X";
  for (int i = 0; i < 4000; ++i) text += "# a (comment\n(S\n  (A a)\n\n  (SYM \\())\n";
  for (int i = 0; i < 20'000; ++i) wide += "\n (B b)";
  const Lines lines = read_back(text + wide + ")\n" + text);
  EXPECT_EQ(std::ranges::count(lines, "(S (A a) (SYM -LRB-))"), 8000);
  EXPECT_EQ(lines.at(4000).size(), 3 + 6 * 20'000);
  file_refused(text + "(S (A a)\n" + text, {"trees.txt:20001", "unclosed"});
}

TEST(PennFile, AnEmptyPreterminalIsDroppedWithAWarning) {
  std::string warning;
  const WarningScope scope([&](const std::string& text) { warning = text; });
  EXPECT_EQ(read_back("(NP (NN dog) (HYPH ))"), Lines{"(NP (NN dog))"});
  EXPECT_NE(warning.find("(HYPH )"), std::string::npos);
}

TEST(Heads, FollowCollins) {
  EXPECT_EQ(root_head("(S (NP (PRP We)) (VP (VB book) (NP (DT the) (NN flight))) (. .))"),
            "book::v");
  EXPECT_EQ(root_head("(NP (NP (DT a) (NN cup)) (PP (IN of) (NP (NN tea))))"), "cup::n");
  EXPECT_EQ(root_head("(NP (NN tea) (NN cup))"), "cup::n");
  EXPECT_EQ(root_head("(NP (NN salt) (, ,) (CC and) (NN pepper))"), "salt::n");
  EXPECT_EQ(root_head("(PP (IN of) (NP (NN tea)))"), "of::x");
  EXPECT_EQ(root_head("(FRAG (NP (NN tea)) (. .))"), "tea::n");
}

TEST(Heads, MarksOverrideTheRules) {
  for (const char* text :
       {"(NP (NN-H tea) (NN cup))", "(NP (NN=H tea) (NN cup))", "(NP (NN-HD tea) (NN cup))",
        "(NP[tea/NN] (NN tea) (NN cup))", "(NP[tea::n] (NN tea) (NN cup))"}) {
    EXPECT_EQ(root_head(text), "tea::n") << text;
    EXPECT_EQ(to_brackets(parse_brackets(text)), "(NP (NN tea) (NN cup))");
  }
  EXPECT_EQ(to_brackets(parse_brackets("(S[dcl] (N a))")), "(S[dcl] (N a))");
}

TEST(Heads, NothingEnglishAppliesToAnotherLanguage) {
  const char* const text = "(NP (NNS Hats) (NN x))";
  EXPECT_TRUE(test::refuses([&] { parse_brackets(text, {.english = false}); }, {"kernel.heads"}));
  EXPECT_EQ(root_head(text, {.heads = HeadRule::left, .english = false}), "hats::n");
}

TEST(Lemmas, ComeFromTheParserOrFromWordNet) {
  const Lines lemmas{"Mouse", "be"};
  const Tree tree = parse_brackets("(S (NNS Mice) (VBP are))", {}, {}, lemmas);
  EXPECT_EQ(tree.words()[0], (TreeWord{"Mice", "mouse::n"}));
  EXPECT_EQ(tree.words()[1].key, "be::x");
  EXPECT_TRUE(
      test::refuses([&] { parse_brackets("(NN a)", {}, {}, lemmas); }, {"1 words and 2 lemmas"}));
  if (wordnet_folder().empty()) GTEST_SKIP() << "WordNet is not installed";
  for (const auto& [form, tag, lemma] : {std::tuple{"Geese", "NNS", "goose"},
                                         {"churches", "NNS", "church"},
                                         {"saw", "VBD", "see"},
                                         {"saw", "VB", "saw"},
                                         {"hoped", "VBD", "hope"},
                                         {"hopping", "VBG", "hop"},
                                         {"'s", "VBZ", "be"},
                                         {"larger", "JJR", "large"},
                                         {"zorks", "NNS", "zorks"},
                                         {"news", "NN", "news"}}) {
    EXPECT_EQ(english_lemma(form, tag), lemma);
  }
  EXPECT_EQ(root_head("(VP (VBZ has) (VP (VBN gone)))"), "have::x");
  EXPECT_EQ(root_head("(VP (VBZ has) (NP (NN tea)))"), "have::v");
}

constexpr std::string_view kParse =
    "# newdoc\n"
    "1\tToday\ttoday\tADV\tRB\t_\t3\tadvmod\t_\t_\n"
    "2\tWe\twe\tPRON\tPRP\t_\t3\tnsubj\t_\t_\n"
    "3\tbooked\tbook\tVERB\tVBD\t_\t0\troot\t_\t_\n"
    "4\tthe\tthe\tDET\tDT\t_\t5\tdet\t_\t_\n"
    "5\tflight\tflight\tNOUN\tNN\t_\t3\tobj\t_\t_\n"
    "6\t.\t.\tPUNCT\t.\t_\t3\tpunct\t_\t_\n\n"
    "1\tYes\tyes\tINTJ\t_\t_\t0\troot\t_\t_\n\n";

TEST(DependencyFile, ProjectsRightDependentsAndThenLeftOnes) {
  EXPECT_EQ(
      read_back(kParse),
      (Lines{"(VP (RB today) (VP (PRP we) (VP (VP (VBD booked) (NP (DT the) (NN flight))) (. .))))",
             "(INTJ yes)"}));
  EXPECT_EQ(read_back(kParse, {.flat = true}, true)[0],
            "(VP[book::v] (RB[today::r] today) (PRP[we::x] we) (VBD[book::v] booked) "
            "(NP[flight::n] (DT[the::x] the) (NN[flight::n] flight)) (.[.::x] .))");
  EXPECT_EQ(read_back(kParse, {.documents = true}).size(), 1);
  file_refused("1\ta\ta\tDET\tDT\t_\t_\t_\t_\t_\n", {"trees.txt:1", "no heads"});
}

TEST(DependencyFile, PrintedTreesReadBackWithTheirHeads) {
  const Lines printed = read_back(kParse, {}, true);
  const Tree untagged = parse_brackets("(A (B b) (C-H c))");
  EXPECT_EQ(parse_brackets(to_brackets(untagged, true)), untagged);
  EXPECT_EQ(read_back(printed[0] + '\n' + printed[1], {}, true), printed);
}

TEST(DependencyFile, MayBeAPipe) {
  EXPECT_EQ(to_brackets(read_tree_file(test::Pipe(kParse).path()).at(1)), "(INTJ yes)");
}

TEST(TreeFiles, AForestHasTheLimitOfATree) {
  std::string document = "# newdoc\n", example = "1 |BT| ";
  for (int i = 0; i <= 25'000; ++i) {
    document += "1 a a X _ _ 0 root _ _\n\n";
    example += "(A a)";
  }
  file_refused(document, {"trees.txt:50002", "50000 nodes"}, {.documents = true});
  file_refused(example + " |ET|", {"trees.txt:1", "50000 nodes"});
}

TEST(ExampleFile, GivesLabelsAndTheChosenView) {
  const test::Scratch scratch;
  Lines found;
  const auto keep = [&](const Tree& tree, std::string_view label) {
    found.push_back(std::string(label) + ' ' + to_brackets(tree));
  };
  const std::string light =
      "+1 \t|BT| (A a) |BT| (REL-NP (B b)) |ET| 1:0.5\n-1 |BT| (A a) |BT| |ET|\n";
  read_tree_file(scratch.write("a", light), {.view = "2"}, keep);
  EXPECT_EQ(found, (Lines{"+1 (REL-NP (B b))", "-1 (())"}));
  file_refused(light, {"trees.txt:1", "2 trees", "--view"});
  file_refused("1 |BT| (A a) |ET|\n1 |BT| (A a)\n", {"trees.txt:2", "|ET|"});
  file_refused("1 |BT| (A a) |ET|\n1 |BT| (A (B a) |ET|\n", {"trees.txt:2", "unclosed"});

  const std::string kelp =
      "NUM |BS:q| a (b |ES| |BT:grct| "
      "(SYNT##root(SYNT##det(POS##DT(LEX##a::d)))(POS##NN(LEX##dog::n))) |ET| "
      "|BT:lct| (LEX##dog::n(LEX##a::d(POS##DT))(POS##NN)) |ET|\n";
  for (const char* view : {"grct", "lct"}) {
    const Tree tree = read_tree_file(scratch.write("b", kelp), {.view = view}).at(0);
    EXPECT_EQ(tree.head_key(tree.roots()[0]), "dog::n");
    EXPECT_EQ(tree.words().size(), 2);
  }
}

TEST(StoredTrees, ComeBackUnchanged) {
  auto trees = test::random_trees(30, 4, 1);
  trees.emplace_back();
  trees.push_back(parse_brackets("(LEX##dog::n(LEX##a::d(POS##DT))(SYNT##x(POS##NN)))"));
  EXPECT_EQ(unpack_trees(pack_trees(trees)), trees);
  for (const Tree& tree : trees) {
    EXPECT_EQ(to_brackets(parse_brackets(to_brackets(tree, true)), true), to_brackets(tree, true));
  }
}

TEST(RealTrees, AllOfGumAndAnSvmLightFileAreRead) {
  SKIP_WITHOUT_DATA();
  std::size_t trees = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(test::data_path("treebanks/gum/const"))) {
    trees += read_tree_file(file).size();
  }
  EXPECT_EQ(trees, 4063);
  EXPECT_EQ(
      read_tree_file(test::data_path("formats/project.out.step8.group789.7.test.part2.txt")).size(),
      36);
}

}  // namespace
}  // namespace syntagma
