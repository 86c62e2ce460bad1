#include "syntagma/formats/table.hpp"

#include "support/support.hpp"

namespace syntagma {
namespace {

using Cells = std::vector<std::string>;

Table table_of(std::string_view bytes) {
  const test::Scratch scratch;
  return Table(read_text_file(scratch.write("pairs.txt", bytes)));
}

/// The columns a, b and score, as "a|b|score" for each row.
std::string rated_pairs(std::string_view bytes) {
  Table table = table_of(bytes);
  table.require_header(Cells{"a", "b", "score"});
  std::string out;
  for (const TableRow& row : table.rows()) {
    out += table.text(row, table.column("a")) + "|" + table.text(row, table.column("b")) + "|" +
           std::to_string(table.number(row, table.column("score"))).substr(0, 3) + " ";
  }
  return out;
}

TEST(Table, ReadsATableHoweverItWasSaved) {
  for (const char* bytes : {
           "a\tb\tscore\ncat\tdog\t4.5\nsun\tsky\t2.5\n",
           "a,b,score\r\ncat,dog,4.5\r\n,,\r\nsun, sky ,2.5",
           "a;b;score\ncat;dog;4,5\nsun;sky;2,5\n",
           "a b score\ncat   dog 4,5 \n\n sun sky 2,5\n",
           "\"a\",\"b\",\"score\"\n\"cat\",\"dog\",\"4,5\"\nsun,sky,2.5\n",
           "\"a\"\t\"b\"\t\"score\"\n\"cat\"\t\"dog\"\t4.5\nsun\tsky\t2.5\t\n",
           "Ratings, May\n\n# Score\tB\tA\n4.5\tdog\tcat\n+2.5\tsky\tsun\n",
           "a,b,score\ncat,dog,4.5\na,b,score\nsun,sky,2.5\n",
       }) {
    EXPECT_EQ(rated_pairs(bytes), "cat|dog|4.5 sun|sky|2.5 ") << bytes;
  }
}

TEST(Table, ItsSeparatorIsFoundBelowAnyNumberOfBlankLines) {
  EXPECT_EQ(rated_pairs(std::string(5000, '\n') + "a,b,score\ncat,dog,4.5\n"), "cat|dog|4.5 ");
}

TEST(Table, QuotedCellsHoldSeparatorsQuotesAndLineEnds) {
  const Table table = table_of("a,b\n\"x, \"\"y\"\"\",\"two\nlines\"\n5\" nail,z\n");
  EXPECT_EQ(table.rows()[1].cells, (Cells{"x, \"y\"", "two lines"}));
  EXPECT_EQ(table.rows()[2].cells, (Cells{"5\" nail", "z"}));
  EXPECT_EQ(table.rows()[2].line, 4);
}

TEST(Table, AQuotationMarkBetweenTabsIsPartOfItsSentence) {
  EXPECT_EQ(table_of("\"Go,\" he said.\t\"Stop.\"\n").rows()[0].cells,
            (Cells{"\"Go,\" he said.", "\"Stop.\""}));
  const Table stray = table_of("\"One\ttwo\nthree\tfour\"\n");
  ASSERT_EQ(stray.rows().size(), 2);
  EXPECT_EQ(stray.rows()[1].cells, (Cells{"three", "four\""}));
}

TEST(Table, ATitleAboveATableWithoutAHeaderIsSkippedWithAWarning) {
  Table table = table_of("Ratings\ncat dog 4,5\nsun sky 2,5\n");
  Cells warnings;
  const WarningScope scope([&](const std::string& text) { warnings.push_back(text); });
  table.require_width(3);
  EXPECT_EQ(table.number(table.rows()[0], 2), 4.5);
  EXPECT_EQ(warnings.size(), 1);
}

TEST(Table, RefusesWhatItCannotReadWithTheLine) {
  const auto refused = [](const char* bytes, std::initializer_list<std::string_view> parts) {
    return test::refuses([&] { rated_pairs(bytes); }, parts);
  };
  EXPECT_TRUE(refused("a,b,score\nx,y,1\nx,y,high\n", {"pairs.txt:3", "high", "not a number"}));
  EXPECT_TRUE(refused("a,b,score\nx,y,1\nx,y,nan\n", {":3", "not a number"}));
  EXPECT_TRUE(refused("a,b,score\nx,y,1\nx,y,4,5\n", {":3", "4 cells, not 3"}));
  EXPECT_TRUE(refused("a b score\nx y 1\nx 2\n", {":3", "2 cells, not 3"}));
  EXPECT_TRUE(refused("a,b,score\nx,,1\n", {":2", "\"b\" is empty"}));
  EXPECT_TRUE(refused("a,b,score\nx,y,1\n\"x,y,1\nx,y,1\n", {":3", "quoted cell"}));
  EXPECT_TRUE(refused("a,b,scores\nx,y,1\n", {":1", "no column \"score\"", "scores"}));
  EXPECT_TRUE(refused("a,b,score,score\nx,y,1,2\n", {":1", "two columns"}));
  EXPECT_TRUE(refused("a,b,score\n", {"no rows"}));
  EXPECT_TRUE(
      refused(("a,b,score\nx,y,1\nx" + std::string(20'000, ',')).c_str(), {":3", "10000 columns"}));
}

}  // namespace
}  // namespace syntagma
