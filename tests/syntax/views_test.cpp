// Trees that are cut to a relation, or marked where a pair agrees.
#include "syntagma/syntax/views.hpp"

#include "support/parsed.hpp"
#include "support/support.hpp"
#include "syntagma/syntax/brackets.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

MarkedText marked(std::string text) {
  const EntitySpans entities = take_entity_marks(text, {});
  return {text, entities};
}

std::string view_of(TreeView view, const Tree& tree, const std::string& text) {
  return to_brackets(view_trees(view, {&tree, 1}, std::array{marked(text)})[0]);
}

TEST(PathView, IsTheProjectionOfTheCutDependencies) {
  const test::Scratch scratch;
  const auto whole = scratch.write(
      "whole",
      test::parsed("we/PRP/2/nsubj saw/VBD/0/root thick/JJ/4/amod smoke/NN/5/nsubj "
                   "come/VB/2/root from/IN/5/prep smoke/NN/8/nn bombs/NNS/6/pobj ././2/punct"));
  const auto cut = scratch.write(
      "cut", test::parsed("smoke/NN/2/nsubj come/VB/0/root from/IN/2/prep bombs/NNS/3/pobj"));
  for (const TreeSettings& settings : {TreeSettings{},
                                       {.flat = true},
                                       {.projection = Projection::grct},
                                       {.projection = Projection::lct}}) {
    std::string expected = to_brackets(read_tree_file(cut, settings)[0]);
    const std::string tag = settings.projection == Projection::phrases ? "" : "POS##";
    expected.replace(expected.find(tag + "NNS"), tag.size() + 3, "E2");
    expected.replace(expected.find(tag + "NN"), tag.size() + 2, "E1");
    EXPECT_EQ(view_of(TreeView::path, read_tree_file(whole, settings)[0],
                      "We saw <e1>thick smoke</e1> come from <e2>smoke bombs</e2>."),
              expected);
  }
}

TEST(RelationViews, CutConstituentsAndKeepTheVectorsOfTheWholeSentence) {
  Tree tree = parse_brackets(
      "(S (NP (-LRB- -LRB-) (NN dog) (-RRB- -RRB-)) (VP (VBZ eats) (NP (JJ red) (NN meat)) (RB "
      "now)))");
  const std::string text = "(<e2>dog</e2>) eats red <e1>meat</e1> now";
  EXPECT_EQ(view_of(TreeView::path, tree, text), "(S (E2 dog) (VP (VBZ eats) (E1 meat)))");
  EXPECT_EQ(view_of(TreeView::between, tree, text),
            "(S (NP (E2 dog) (-RRB- -RRB-)) (VP (VBZ eats) (NP (JJ red) (E1 meat))))");
  tree.set_vectors(test::random_matrix(7, 3, 1));
  const Tree path = view_trees(TreeView::path, {&tree, 1}, std::array{marked(text)})[0];
  EXPECT_TRUE(std::ranges::equal(path.word_vectors()->row(2), tree.word_vectors()->row(5)));
  EXPECT_TRUE(std::ranges::equal(path.text_vector(), tree.text_vector()));
}

TEST(SharedView, MarksTheContentWordsOfBothTexts) {
  const std::vector pair{parse_brackets("(S (NP (DT the) (NN dog)) (VP (VBZ barks)))"),
                         parse_brackets("(NP (DT the) (JJ old) (NN Dog))")};
  const auto views = view_trees(TreeView::shared, pair, {});
  EXPECT_EQ(to_brackets(views[0]), "(S (REL-NP (DT the) (REL-NN dog)) (VP (VBZ barks)))");
  EXPECT_TRUE(to_brackets(views[1]).starts_with("(REL-NP (DT the) (JJ old) (REL-NN "));
}

}  // namespace
}  // namespace syntagma
