// Trees as other tools write them, and the settings that choose a tree's shape and heads.
#include "support/parsed.hpp"
#include "support/support.hpp"
#include "syntagma/syntax/brackets.hpp"
#include "syntagma/syntax/parses.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

using test::parsed;

class TreeFile : public ::testing::Test {
 protected:
  std::vector<Tree> read(const std::string& bytes, const TreeSettings& settings = {}) const {
    return read_tree_file(scratch.write("trees", bytes), settings);
  }
  std::string shape(const std::string& bytes, const TreeSettings& settings = {}) const {
    return to_brackets(read(bytes, settings).at(0), false, settings.verbatim);
  }
  std::string head(const std::string& bytes, const TreeSettings& settings = {}) const {
    const Tree tree = read(bytes, settings).at(0);
    return tree.head_key(tree.roots()[0]);
  }
  ::testing::AssertionResult refused(const std::string& bytes, std::string_view cause,
                                     const TreeSettings& settings = {}) const {
    return test::refuses([&] { read(bytes, settings); }, {cause});
  }

  test::Scratch scratch;
  test::Warnings warnings;
  const TreeSettings semantic{.heads = HeadRule::semantic};
};

TEST_F(TreeFile, OtherToolsSpellingsGiveTheCleanTree) {
  const auto clean = read("(S (NP (DT a) (NN cat)) (VP (VB nap)))");
  for (const char* text :
       {"(root (s (np-sbj (dt a) (nn cat)) (vp (vb nap))))", "(S (NP a/DT cat/NN) (VP nap/VB))",
        "( (S (CODE <P_1>) (NP (DT a) (NN cat)) (VP (VB nap) (NP *T*-1)))\n  (ID BOOK,3.1))",
        "( S ( NP ( DT a ) ( NN cat ) ) ( VP ( VB nap ) ) )",
        "<DOC>\n<DATE>1999</DATE>\n<S ID=7>\n(S (NP (DT a) (NN cat)) (VP (VB nap)))\n</S>\n",
        "<s>(S (NP (DT a) (NN cat)) (VP (VB nap)))</s>"}) {
    EXPECT_EQ(read(text), clean) << text;
  }
  EXPECT_EQ(warnings.text, "");
  EXPECT_EQ(read("q7\t(S (NP (DT a) (NN cat)) (VP (VB nap)))\n"), clean);
  EXPECT_TRUE(warnings.have("\"q7\", is passed over"));
  EXPECT_TRUE(refused("7 (S (NN cat))\n", "\"7\" stands before the tree"));
  EXPECT_EQ(shape("(NP (CD 1/2) (NN AC/DC))"), "(NP (CD 1/2) (NN AC/DC))");
  EXPECT_EQ(shape("(s (nn cat))", {.raw_labels = true}), "(s (nn cat))");
}

TEST_F(TreeFile, ABracketThatIsPlainlyAWordOrATagIsOne) {
  const auto clean = read("(PRN (-LRB- -LRB-) (NN cat-LRB-s-RRB-) (-RRB- -RRB-))");
  EXPECT_EQ(read("(PRN (( () (NN cat(s)) () )))"), clean);
  EXPECT_EQ(read("(PRN (-LRB- () (NN cat(s)) (-RRB- )))"), clean);
  EXPECT_EQ(shape("(S ($( \") (NN Hut) ($(-PUNCT ())"), "(S ($-LRB- \") (NN Hut) ($-LRB- -LRB-))");
  EXPECT_TRUE(refused("(S (Q () (NN cat) (Q )))", "without a label"));
}

TEST_F(TreeFile, BracketsWithoutLabelsAreRefused) {
  for (const char* text : {"( ( a cat ) ( laps ( warm milk ) ) )", "( cats ( lap milk ) )",
                           "(cats ((often lap) milk))"}) {
    EXPECT_TRUE(refused(text, "label")) << text;
  }
}

TEST_F(TreeFile, ABinarizedPhraseHasTheHeadOfTheWholeOne) {
  for (const char* text :
       {"(NP (DT a) (@NP (JJ shy) (NN cat)))", "(NP (@NP (DT a) (NN cat)) (. .))",
        "(NP^<S> (DT a) (NP|<JJ-NN>^<S> (JJ shy) (NN cat)))",
        "(NP (NN cat) (@NP (CC and) (NN dog)))", "(S+NP (DT a) (NN cat))"}) {
    EXPECT_EQ(head(text), "cat::n") << text;
  }
  EXPECT_EQ(head("(S (NP (NN cat)) (@S (VP (VB nap)) (. .)))"), "nap::v");
  EXPECT_EQ(head("(VP (@VP (VB do) (RB not)) (VP (VB nap)))", semantic), "nap::v");
  EXPECT_EQ(warnings.text, "");
}

TEST_F(TreeFile, LabelsThatNoRuleKnowsAreReported) {
  read("(SN (DA el) (NC gato))");
  EXPECT_TRUE(warnings.have("no head rule knows the labels SN") && warnings.have("under DA NC"));
  EXPECT_EQ(head("(SN (DA el) (NC gato))", {.heads = HeadRule::right, .tag_map = "NC=NOUN"}),
            "gato::n");
}

TEST_F(TreeFile, ProgramsKeepEveryNodeAndToken) {
  const TreeSettings verbatim{.verbatim = true};
  for (const char* text :
       {"(BinOp (Name x) (Add) (Name y))", "(BinOp a Add b)", "(ROOT (-NONE- *) (A-H[x/y] B))"}) {
    EXPECT_EQ(shape(text, verbatim), text);
  }
  const std::string escaped = R"((Lambda \ 'a\ \ \(b' x))";
  EXPECT_EQ(shape(escaped, verbatim), escaped);
  const Tree lambda = read(escaped, verbatim).at(0);
  ASSERT_EQ(lambda.words().size(), 3U);
  EXPECT_EQ(lambda.words()[1].form, "'a  (b'");
  EXPECT_EQ(shape("(Op (Mult ) x)", verbatim), "(Op (Mult) x)");
  EXPECT_EQ(read("(BinOp a Add b)", verbatim).at(0).words().size(), 3U);
  EXPECT_EQ(warnings.text, "");
}

TEST_F(TreeFile, KelpsLabelsAreScoresOrSets) {
  std::string labels;
  read_tree_file(scratch.write("a",
                               "stars:2.5 |BT:t| (A a) |ET|\nb a |BT:t| (A a) |ET|\n"
                               "NUM:date |BT:t| (A a) |ET|\n-1 qid:2 |BT| (A a) |ET|\n"),
                 {}, [&](const Tree&, std::string_view label) { labels.append(label) += ';'; });
  EXPECT_EQ(labels, "2.5;a b;NUM:date;-1;");
  EXPECT_TRUE(warnings.have("several labels"));
}

TEST_F(TreeFile, SemanticHeadsAreContentWordsInBrackets) {
  const std::pair<const char*, const char*> cases[] = {
      {"(PP (IN of) (NP (NN tea)))", "tea::n"},
      {"(VP (MD will) (VP (VB have) (VP (VB go))))", "go::v"},
      {"(VP (VB have) (NP (NN tea)))", "have::v"},
      {"(S (NP (NN tea)) (VP (VB be) (RB not) (ADJP (JJ hot))))", "hot::j"},
      {"(SQ (VB be) (NP (NN tea)) (NP (NN food)))", "food::n"},
      {"(SBAR (IN that) (S (VP (TO to) (VP (VB go)))))", "go::v"},
      {"(NP (NN cat) (POS 's))", "cat::n"},
      {"(PP (IN-H of) (NP (NN tea)))", "of::x"}};
  for (const auto& [text, key] : cases) EXPECT_EQ(head(text, semantic), key) << text;
}

TEST_F(TreeFile, SemanticHeadsAreContentWordsInDependencies) {
  const std::string text =
      parsed("cat/NN/2/nsubj be/VBZ/0/root in/IN/2/prep box/NN/3/pobj now/RB/2/advmod");
  EXPECT_EQ(head(text), "be::x");
  for (TreeSettings settings : {TreeSettings{}, {.flat = true}, {.projection = Projection::grct}}) {
    const std::string before = shape(text, settings);
    settings.heads = HeadRule::semantic;
    EXPECT_EQ(head(text, settings), "box::n");
    EXPECT_EQ(shape(text, settings), before);
  }
  EXPECT_EQ(head(parsed("hot/JJ/2/acomp be/VBZ/0/root tea/NN/2/nsubj"), semantic), "hot::j");
}

TEST_F(TreeFile, ProjectionsKeepRelationsInKelpsShape) {
  const std::string text = parsed("the/DT/2/det cat/NN/3/nsubj nap/VBZ/0/root !/./3/punct");
  EXPECT_EQ(read(text, {.projection = Projection::grct}),
            read("(SYNT##root(SYNT##nsubj(SYNT##det(POS##DT(LEX##the::d)))(POS##NN(LEX##cat::n)))("
                 "POS##VBZ(LEX##nap::v)))"));
  EXPECT_EQ(read(text, {.projection = Projection::lct}),
            read("(LEX##nap::v(LEX##cat::n(LEX##the::d(POS##DT)(SYNT##det))(POS##NN)(SYNT##nsubj))("
                 "POS##VBZ)(SYNT##root))"));
  EXPECT_EQ(shape(text, {.projection = Projection::dependency, .universal_tags = true}),
            "(ROOT (VERB (NOUN DET) (PUNCT)))");
  EXPECT_TRUE(refused("(S (NN cat))", "has brackets", {.projection = Projection::lct}));

  auto parses = read_parses(scratch.write("p", parsed("I/PRP/2/nsubj go/VB/0/root up/RP/2/prt")),
                            {.projection = Projection::lct});
  match_parses(parses, std::vector<std::string_view>{"I go up"}, "p");
  EXPECT_EQ(warnings.text, "");
}

TEST_F(TreeFile, EitherParseOfASentenceCanBeChosen) {
  const std::string words = parsed("cat/NN/2/nsubj nap/VB/0/root");
  const std::string both = "# constituency = (ROOT (S (NP (NN cat)) (VP (VB nap))))\n" + words;
  EXPECT_EQ(shape(both), "(S (NP (NN cat)) (VP (VB nap)))");
  EXPECT_EQ(shape(both, {.universal_tags = true}), "(S (NP (NOUN cat)) (VP (VERB nap)))");
  EXPECT_EQ(shape(both, {.parse = ParseChoice::dependency}), "(VP (NN cat) (VB nap))");
  EXPECT_EQ(shape(both, {.parse = ParseChoice::dependency, .universal_tags = true}),
            "(VP (NOUN cat) (VERB nap))");
  EXPECT_EQ(read(both, {.projection = Projection::grct}),
            read(words, {.projection = Projection::grct}));
  EXPECT_TRUE(refused(words, "# constituency", {.parse = ParseChoice::constituency}));
  EXPECT_EQ(shape("cat NN 2\nnap VB 0\n", {.columns = "FORM XPOS HEAD"}), "(VP (NN cat) (VB nap))");
}

TEST_F(TreeFile, ANumberIsKnownInEveryProjection) {
  for (const auto projection :
       {Projection::phrases, Projection::grct, Projection::lct, Projection::dependency}) {
    const Tree tree =
        read(parsed("about/IN/2/advmod two/CD/3/nummod cat/NN/0/root"), {.projection = projection})
            .at(0);
    for (std::uint32_t w = 0; w < 3; ++w)
      EXPECT_EQ(tree.is_number(w), tree.words()[w].form == "two");
  }
}

}  // namespace
}  // namespace syntagma
