#include "syntagma/syntax/parses.hpp"

#include "support/pipe.hpp"
#include "support/support.hpp"

namespace syntagma {
namespace {

std::vector<Parse> matched(std::string_view file, const std::vector<std::string_view>& texts) {
  const test::Scratch scratch;
  auto parses = read_parses(scratch.write("parses", file), {});
  match_parses(parses, texts, "parses");
  return parses;
}

TEST(Parses, ConstituentsTakeTheirLemmasFromTheTokens) {
  const auto parses = matched(
      "# newdoc\n# constituency = (ROOT (S (NP (NNS Geese)) (VP (VBD flew))))\n"
      "1\tGeese\tgoosey\t_\tNNS\t_\t_\t_\t_\t_\n2\tflew\tfly\t_\tVBD\t_\t_\t_\t_\t_\n\n"
      "1\tOh\toh\t_\tUH\t_\t_\t_\t_\t_\n\n# newdoc\n",
      {"Geese flew. Oh!", "Not parsed"});
  EXPECT_EQ(to_brackets(parses[0].tree), "( (S (NP (NNS Geese)) (VP (VBD flew))) (X (UH oh)))");
  EXPECT_EQ(parses[0].tree.words()[0].key, "goosey::n");
  EXPECT_EQ(to_brackets(parses[1].tree), "(X (X not) (X parsed))");
  EXPECT_EQ(parses[0].failures + parses[1].failures, 2U);
}

TEST(Parses, MayBeTokenizedDifferentlyButNotShifted) {
  constexpr std::string_view kTrees =
      "(S (X a) (X man) (X ca) (X n't) (X -LRB-) (X sing))\n(S (X a) (X woman) (X cannot) (X "
      "sing))\n";
  EXPECT_EQ(matched(kTrees, {"A man can’t (sing", "A woman can not sing."}).size(), 2U);
  EXPECT_TRUE(test::refuses(
      [&] {
        matched(kTrees, {"A woman cannot sing", "A man can't sing"});
      },
      {"parse 1 is of"}));
  EXPECT_TRUE(test::refuses(
      [&] {
        matched(kTrees, {"A man can't sing", "Dogs bark"});
      },
      {"parse 2", "Dogs bark"}));
  EXPECT_TRUE(
      test::refuses([&] { matched(kTrees, {"A man can't sing"}); }, {"2 parses for 1 texts"}));
}

TEST(Parses, MayFollowAnyNumberOfBlankLinesAndComments) {
  const test::Scratch scratch;
  const std::string start = std::string(2'000'000, '\n') + std::string(3'000'000, '#') + "\n";
  for (const char* text : {"(UH oh)\n", "1\tOh\toh\t_\tUH\t_\t0\troot\t_\t_\n"}) {
    EXPECT_EQ(to_brackets(read_parses(scratch.write("in", start + text), {}).at(0).tree),
              "(UH oh)");
  }
}

TEST(Parses, MayComeThroughAPipe) {
  for (const char* text : {"(UH oh)\n", "1\tOh\toh\t_\tUH\t_\t0\troot\t_\t_\n"}) {
    EXPECT_EQ(to_brackets(read_parses(test::Pipe(text).path(), {}).at(0).tree), "(UH oh)");
  }
}

}  // namespace
}  // namespace syntagma
