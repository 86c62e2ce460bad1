#include <cmath>

#include "support/support.hpp"
#include "syntagma/lexical/text_similarity.hpp"
#include "syntagma/syntax/morphology.hpp"

namespace syntagma {
namespace {

/// One node over the words, headed by the second.
Tree tree_of_keys(const std::vector<std::string>& keys) {
  Tree tree;
  for (const auto& key : keys) tree.add_word(key, {key.substr(0, key.find(':')), key});
  tree.add_node("S", keys.size(), 1);
  return tree;
}

TEST(TextSimilarities, MatchHandCalculations) {
  const Tree a = tree_of_keys({"dog::n", "chase::v", "the::x", "cat::n", ".::x"});
  const Tree b = tree_of_keys({"hound::n", "chase::v", "not::x", "cat::n", "3::x", "dog::v"});
  const std::vector<std::string> words{"dog::n", "hound::n", "chase::v"};
  Lexicon lexicon{
      .rarity = std::make_shared<WordRarity>(WordRarity{StringIndex(words), {9, 9, 49}, 99}),
      .vectors =
          std::make_shared<Space>(Space{StringIndex(words), Matrix(3, 2, {1, 0, 3, 4, 0, 1})})};
  const auto measure = [&](const std::string& name) {
    return text_similarities({&name, 1}, a, b, lexicon)[0];
  };
  const double hound = std::log(100 / 9.5), chase = std::log(100 / 49.5), unseen = std::log(200);
  const double weight = hound + chase + 3 * unseen;
  EXPECT_DOUBLE_EQ(measure("ts"), 6.0 / 8);
  EXPECT_NEAR(measure("tws"), (0.6 * hound + chase + unseen) / weight, 1e-6);  // dog::v is no noun
  EXPECT_NEAR(measure("lemmas"), (chase + 2 * unseen) / weight, 1e-9);
  EXPECT_DOUBLE_EQ(measure("lemmas-reverse"), 1);
  EXPECT_DOUBLE_EQ(measure("links"), 2.0 / 3);
  EXPECT_DOUBLE_EQ(measure("links-mutual"), 0.8);
  EXPECT_DOUBLE_EQ(measure("length"), 4.0 / 6);
  EXPECT_DOUBLE_EQ(measure("edit"), 9.0 / 13);  // three renamings and an insertion
  EXPECT_EQ(measure("negation") + measure("numbers") + measure("bigrams"), 0);
  EXPECT_EQ(measure("numbers-reverse"), 1);
}

TEST(WordNet, RelatesWordsThroughTheirSynsets) {
  const test::Scratch scratch;
  scratch.write("data.noun",
                "  1 licence\n"
                "01 03 n 01 thing 0 000 | gloss\n"
                "02 03 n 01 animal 0 001 @ 01 n 0000 | gloss\n"
                "03 03 n 02 Dog 0 hound 0 001 @ 02 n 0000 | gloss\n"
                "04 03 n 01 cat 0 001 @ 02 n 0000 | gloss\n");
  scratch.write("data.verb", "01 03 v 01 animate 0 001 + 02 n 0101 00 | gloss\n");
  scratch.write("data.adj",
                "01 00 a 02 hot(a) 0 spicy 0 001 ! 02 a 0102 | gloss\n02 00 s 02 aloof 0 cold 0 "
                "000 | gloss\n");
  scratch.write("data.adv", "01 00 r 01 fast 0 000 | gloss\n");
  const WordNet wordnet(scratch.path());
  EXPECT_DOUBLE_EQ(wordnet.similarity("dog::n", "hound::n"), 1);
  EXPECT_DOUBLE_EQ(wordnet.similarity("dog::n", "cat::n"), 4.0 / 6);
  EXPECT_DOUBLE_EQ(wordnet.similarity("dog::n", "unknown::n"), 0);
  EXPECT_TRUE(wordnet.implies("dog::n", "animal::n"));
  EXPECT_FALSE(wordnet.implies("animal::n", "dog::n"));
  EXPECT_TRUE(wordnet.implies("animal::n", "animate::v"));
  EXPECT_TRUE(wordnet.are_antonyms("hot::j", "cold::j"));
  EXPECT_FALSE(wordnet.are_antonyms("spicy::j", "cold::j"));
  EXPECT_FALSE(wordnet.are_antonyms("hot::j", "aloof::j"));
}

}  // namespace
}  // namespace syntagma
