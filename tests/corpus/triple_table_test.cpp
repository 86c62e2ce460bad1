#include "corpus/triple_table.hpp"

#include "support/support.hpp"

namespace syntagma {
namespace {

TEST(TripleTable, RefusesATableThatLacksAColumn) {
  const test::Scratch scratch;
  const auto read = [&](const char* text) {
    return read_triple_table(scratch.write("triples.csv", text), {});
  };
  EXPECT_TRUE(test::refuses([&] { read("verb,object,count\nchase,cat,3\n"); },
                            {"triples.csv", "no column \"subject\""}));
  EXPECT_TRUE(test::refuses([&] { read("subject,verb\ndog,bark\n"); }, {"no column \"object\""}));
  EXPECT_TRUE(test::refuses([&] { read("chase,cat,3\neat,fish,2\n"); }, {":1", "a number"}));
  EXPECT_EQ(read("subject,verb,object\n,chase,cat\n").at(0).object, "cat");
  EXPECT_TRUE(test::refuses([&] { read("id,Text\n1,dogs bark\n"); }, {":1", "column \"text\""}));
  EXPECT_EQ(read("sentence,have,word\ndog,chase,cat\n").at(0).subject, "sentence");
  EXPECT_EQ(read("team,score,3\ndog,chase,cat\n").at(0).object, "3");
}

}  // namespace
}  // namespace syntagma
