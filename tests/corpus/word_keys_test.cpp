#include "syntagma/corpus/word_keys.hpp"

#include "support/support.hpp"

namespace syntagma {
namespace {

/// The key that stands for `word`, or "-".
std::string key_for(const std::string& word, const std::vector<std::string>& keys) {
  const auto found = WordKeys(StringIndex(keys)).find(word);
  return found ? keys[*found] : "-";
}

TEST(WordKeys, ReadsEachToolsTags) {
  for (const std::string key :
       {"dog", "Dog", "dog::n", "dog-n", "dog_NOUN", "Dog|PROPN", "dog/NN"}) {
    EXPECT_EQ(key_for("dog::n", {key}), key);
    EXPECT_EQ(key_for("dog", {key}), key);
  }
  EXPECT_EQ(key_for("red::j", {"red-n", "red-a"}), "red-a");
  EXPECT_EQ(key_for("the::x", {"the_DET"}), "the_DET");
  EXPECT_EQ(key_for("école::n", {"E\u0301cole"}), "E\u0301cole");
}

TEST(WordKeys, PrefersTheTagThenLowerCaseThenTheFirst) {
  EXPECT_EQ(key_for("run::v", {"run", "run-n", "run-v"}), "run-v");
  EXPECT_EQ(key_for("run::v", {"run-n", "run", "walk-v"}), "run");
  EXPECT_EQ(key_for("run::v", {"run-n"}), "-");
  EXPECT_EQ(key_for("run", {"run-n", "run-v"}), "run-n");
  EXPECT_EQ(key_for("bill::n", {"Bill", "bill"}), "bill");
  EXPECT_EQ(key_for("paris::n", {"Paris", "PARIS"}), "Paris");
}

TEST(WordKeys, AHyphenIsNoTagInAFileWithoutTags) {
  EXPECT_EQ(key_for("hyper::v", {"the", "hyper-v", "dog"}), "-");
  EXPECT_EQ(key_for("hyper-v::n", {"the", "hyper-v", "dog"}), "hyper-v");
}

TEST(MatchWordVectors, LabelsRowsWithOurWordsAndListsTheRest) {
  const test::Scratch scratch;
  const std::vector<std::string> words{"dog::n", "yeti::n", "run::v", "run::n", "dog::n"};
  const auto matched = match_word_vectors(scratch.write("v", "run 1 2\ncat 3 4\nDog 5 6\n"), words);
  EXPECT_EQ(matched.space.labels.strings(),
            (std::vector<std::string>{"dog::n", "run::v", "run::n"}));
  EXPECT_EQ(matched.space.vectors, Matrix(3, 2, {5, 6, 1, 2, 1, 2}));
  EXPECT_EQ(matched.missing, std::vector<std::string>{"yeti::n"});
  EXPECT_DOUBLE_EQ(matched.coverage(), 0.75);
}

TEST(MatchWordVectors, JudgesTagsByTheWholeFile) {
  const test::Scratch scratch;
  const auto path = scratch.write("v", "the 1\nhyper-v 2\ndog 3\n");
  EXPECT_EQ(match_word_vectors(path, std::vector<std::string>{"hyper-v::n"}).coverage(), 1);
}

TEST(MatchWordVectors, RefusesAFileWithNoneOfTheWords) {
  const test::Scratch scratch;
  const auto path = scratch.write("v", "hund 1 2\n");
  EXPECT_TRUE(test::refuses([&] { match_word_vectors(path, std::vector<std::string>{"dog::n"}); },
                            {"only 0 of 1", "hund", "dog::n"}));
}

}  // namespace
}  // namespace syntagma
