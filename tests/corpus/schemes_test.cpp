// Triples under each scheme of labels and layout of columns.
#include <fmt/core.h>

#include "support/parsed.hpp"
#include "support/support.hpp"
#include "syntagma/corpus/triple_listing.hpp"

namespace syntagma {
namespace {

using test::parsed;

class ListedTriples : public ::testing::Test {
 protected:
  std::string of(const std::string& bytes, const ConllScheme& scheme = {}) const {
    const std::filesystem::path file = scratch.write("in.conll", bytes);
    const TripleListing listing = list_triples({&file, 1}, true, {}, scheme);
    std::string text;
    for (const auto& [t, count] : listing.triples) {
      text += fmt::format("{} {} {};", listing.lemmas[t.subject], listing.lemmas[t.verb],
                          listing.lemmas[t.object]);
    }
    return text;
  }
  bool has_none(const std::string& words) const {
    return test::refuses([&] { of(parsed(words)); }, {"no triple"});
  }

  test::Scratch scratch;
  test::Warnings warnings;
};

TEST_F(ListedTriples, AnIndirectObjectControlsAnInfinitiveUnlessTheVerbIsLikePromise) {
  const auto sentence = [](const char* verb, const char* relation) {
    return parsed(
        fmt::format("coach/NN/2/nsubj {}/VBD/0/root team/NN/2/{} to/TO/5/mark "
                    "win/VB/2/xcomp cup/NN/5/obj",
                    verb, relation));
  };
  EXPECT_EQ(of(sentence("urge", "iobj")), "team win cup;");
  EXPECT_EQ(of(sentence("urge", "dative")), "team win cup;");
  EXPECT_EQ(of(sentence("promise", "iobj")), "coach win cup;");
  EXPECT_EQ(of(sentence("promise", "dobj")), "coach promise team;coach win cup;");
  EXPECT_TRUE(
      has_none("coach/NN/2/nsubj urge/VBD/0/root we/PRP/2/iobj win/VB/2/xcomp cup/NN/4/obj"));
}

TEST_F(ListedTriples, AnObliqueWithByIsThePassivesAgent) {
  const std::string passive = "cup/NN/3/nsubj:pass be/VBD/3/aux:pass win/VBN/0/root ";
  EXPECT_EQ(of(parsed(passive + "by/IN/5/case team/NN/3/obl")), "team win cup;");
  EXPECT_EQ(of(parsed(passive + "by/IN/5/case team/NN/3/nmod")), "team win cup;");
  EXPECT_EQ(of(parsed(passive + "keep/VBN/3/conj by/IN/6/case team/NN/4/obl")), "team keep cup;");
  EXPECT_EQ(of(parsed("cup/NN/0/root win/VBN/1/acl by/IN/4/case team/NN/2/obl")), "team win cup;");
  EXPECT_TRUE(has_none(passive + "in/IN/5/case town/NN/3/obl"));
  EXPECT_TRUE(has_none(passive + "by/IN/5/case Friday/NNP/3/obl"));
  EXPECT_TRUE(has_none("team/NN/3/nsubj have/VBZ/3/aux come/VBN/0/root by/IN/5/case bus/NN/3/obl"));
}

TEST_F(ListedTriples, ASubtypeCountsAsItsRelationUnlessItMeansAnother) {
  EXPECT_EQ(of(parsed("team/NN/2/nsubj:x take/VBZ/0/root walk/NN/2/obj:lvc")), "team take walk;");
  EXPECT_EQ(of(parsed("snag/NN/3/nsubj:outer team/NN/3/nsubj lack/VBZ/0/root cup/NN/3/obj")),
            "team lack cup;");
}

TEST_F(ListedTriples, ParticlesAreJoinedOnRequestAndMissedAloud) {
  const std::string german =
      parsed("Amt/NN/2/nsubj kündigen/VERB/0/root Plan/NN/2/obj an/ADP/2/compound:prt");
  EXPECT_EQ(of(german, {.particles = Particles::prefix}), "amt ankündigen plan;");
  EXPECT_EQ(of(parsed("team/NN/2/nsubj give/VB/0/root up/RP/2/prt cup/NN/2/dobj"),
               {.particles = Particles::suffix}),
            "team give_up cup;");
  const std::string joined =
      "1 Amt Amt NOUN _ _ 2 nsubj _ _\n2 kündigt ankündigen VERB _ _ 0 root _ _\n"
      "3 Plan Plan NOUN _ _ 2 obj _ _\n4 an an ADP _ _ 2 compound:prt _ _\n";
  EXPECT_EQ(of(joined, {.particles = Particles::prefix}), "amt ankündigen plan;");
  EXPECT_EQ(of(joined), "amt ankündigen plan;");
  EXPECT_EQ(warnings.text, "");
  EXPECT_EQ(of(german), "amt kündigen plan;");
  EXPECT_TRUE(warnings.have("1 of 1 triples") && warnings.have("corpus.particles"));
}

TEST_F(ListedTriples, AnotherSchemesLabelsAreRenamed) {
  const std::string tiger = parsed("Ute/NE/2/SB haben/VAFIN/0/ROOT Brot/NN/4/OA backen/VVPP/2/OC");
  EXPECT_EQ(of(tiger, {.tag_map = "NE=PROPN,V*=AUX,VV*=VERB $,=PUNCT",
                       .relation_map = "sb=nsubj, oa=obj, oc=xcomp"}),
            "ute backen brot;");
  EXPECT_EQ(warnings.text, "");
  EXPECT_TRUE(test::refuses([&] { of(tiger); }, {"corpus.relation_map"}));
  EXPECT_TRUE(warnings.have("NE VAFIN VVPP"));
  EXPECT_TRUE(test::refuses([&] { of(tiger, {.tag_map = "NE=NAME"}); }, {"name", "universal"}));
  EXPECT_TRUE(test::refuses([&] { of(tiger, {.relation_map = "sb"}); }, {"sb=nsubj"}));
}

TEST_F(ListedTriples, TreeTaggersTagsAndMissingLemmasAreRead) {
  EXPECT_EQ(of("1 Ute <unknown> NP NP _ 2 nsubj _ _\n2 bakes bake VVZ VVZ _ 0 root _ _\n"
               "3 Buns <unknown> NNS NNS _ 2 dobj _ _\n"),
            "ute bake buns;");
  EXPECT_TRUE(warnings.have("no lemma"));
}

TEST_F(ListedTriples, ColumnsAreNamedByTheUserOrByAHeader) {
  const std::string seven =
      "1\tCats\tcat\tNNS\tO\t2\tnsubj\n2\tlap\tlap\tVBP\tO\t0\tROOT\n3\tmilk\tmilk\tNN\tO\t2\tobj"
      "\n";
  const std::string names = "ID FORM LEMMA XPOS NER HEAD DEPREL",
                    header = "# global.columns = " + names + "\n";
  EXPECT_EQ(of(seven, {.columns = names}), "cat lap milk;");
  EXPECT_EQ(of(seven, {.columns = "idx,word,lemma,pos,_,head,deprel"}), "cat lap milk;");
  EXPECT_EQ(of(header + seven + "\n" + header + seven), "cat lap milk;");
  EXPECT_EQ(of("cat NN 2 nsubj x y\nlap VB 0 root\n# # 2 dep\nmilk NN 2 obj x\n",
               {.columns = "FORM TAG HEAD DEPREL ..."}),
            "cat lap milk;");
  EXPECT_TRUE(test::refuses([&] { of(seven); }, {":1:", "7 columns", "CoreNLP", "--columns"}));
  EXPECT_TRUE(test::refuses([&] { of("1 a a a N N _ _ 0 0 ROOT ROOT _ _\n"); }, {"CoNLL-2009"}));
  EXPECT_TRUE(test::refuses([&] { of(seven, {.columns = "ID FORM"}); }, {"7 columns, and 2"}));
  EXPECT_TRUE(test::refuses([&] { of(seven, {.columns = "ID LEMMA"}); }, {"no FORM"}));
  EXPECT_TRUE(test::refuses([&] { of(seven, {.columns = "FORM WORD"}); }, {"two columns"}));
  EXPECT_TRUE(
      test::refuses([&] { of(parsed("a/NN/0/root") + header + seven); }, {":3:", "change"}));
}

TEST_F(ListedTriples, MarkupAndEmptyLastCellsChangeNothing) {
  const std::string cats =
      "1\tcat\tcat\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\tlap\tlap\tVERB\t_\t_\t0\troot\t_\t\n"
      "<g/>\n3\tmilk\tmilk\tNOUN\t_\t_\t2\tobj\t\t\n";
  EXPECT_EQ(of("<text id=\"1\">\n<s>\n" + cats + "</s>\n<s>\n" + cats + "</s>\n</text>\n"),
            "cat lap milk;");
}

}  // namespace
}  // namespace syntagma
