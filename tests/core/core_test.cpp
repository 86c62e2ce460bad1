#include <cmath>

#include "support/support.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/core/string_index.hpp"

namespace syntagma {
namespace {

TEST(InputError, NamesFileLineCauseAndRemedy) {
  EXPECT_STREQ(InputError({"a.txt", 3}, "bad", "mend it").what(), "a.txt:3: bad; mend it");
}

TEST(Suggest, NamesTheNearestChoice) {
  const std::vector<std::string> choices{"ppmi", "ttest"};
  EXPECT_TRUE(suggest("t-test", choices).starts_with("did you mean 'ttest'?"));
}

TEST(Hash, IsXxh3AndTheSameForAFileAndItsBytes) {
  EXPECT_EQ(to_hex(hash_bytes("")), "2d06800538d394c2");
  const test::Scratch scratch;
  const std::string bytes(200001, 'x');
  EXPECT_EQ(hash_file(scratch.write("f", "head" + bytes), 4), hash_bytes(bytes));
}

TEST(Random, StreamsDependOnSeedPurposeAndIndex) {
  const std::uint64_t first = Random(1, "a", 0).next();
  EXPECT_EQ(first, Random(1, "a", 0).next());
  EXPECT_NE(first, Random(2, "a", 0).next());
  EXPECT_NE(first, Random(1, "b", 0).next());
  EXPECT_NE(first, Random(1, "a", 1).next());
}

TEST(Random, NormalHasMeanZeroAndVarianceOne) {
  const Matrix m = test::random_matrix(1, 100000, 1);
  double sum = 0;
  for (const float x : m.values()) sum += x;
  EXPECT_NEAR(sum / 1e5, 0, 0.02);
  EXPECT_NEAR(dot(m.values(), m.values()) / 1e5, 1, 0.02);
}

TEST(StringIndex, NumbersStringsInOrderOfAppearance) {
  StringIndex index;
  for (std::uint32_t i = 0; i < 1000; ++i) EXPECT_EQ(index.intern(std::to_string(i)), i);
  EXPECT_EQ(index.intern("17"), 17U);
  EXPECT_EQ(index[999], "999");
  EXPECT_FALSE(index.find("1000"));
}

TEST(StringIndex, NumbersManyAtOnceAsItDoesOneByOne) {
  StringIndex each, all;
  Random random(1, "texts");
  for (const std::size_t count : {0, 1, 7, 3000, 50}) {
    std::vector<std::string> texts;
    std::vector<std::uint32_t> numbers;
    while (texts.size() < count)
      numbers.push_back(each.intern(texts.emplace_back(std::to_string(random.below(2000)))));
    EXPECT_EQ(all.intern_all(std::vector<std::string_view>(texts.begin(), texts.end())), numbers);
  }
  EXPECT_EQ(all.strings(), each.strings());
}

TEST(Multiply, AgreesWithAHandCalculationOnMatricesThatAreNotSquare) {
  const Matrix a(2, 3, {1, 2, 3, 4, 5, 6});
  EXPECT_EQ(multiply(a, Matrix(3, 1, {1, 0, 2})), Matrix(2, 1, {7, 16}));
  EXPECT_EQ(multiply(a, a, Transpose::right), Matrix(2, 2, {14, 32, 32, 77}));
  EXPECT_EQ(multiply(a, Matrix(2, 1, {1, 1}), Transpose::left), Matrix(3, 1, {5, 7, 9}));
  EXPECT_THROW(multiply(a, a), std::logic_error);
}

TEST(SymmetricEigen, ReturnsEigenvectorsAsRows) {
  const Matrix x = test::random_matrix(5, 7, 2);
  const Matrix a = multiply(x, x, Transpose::right);
  const auto [values, vectors] = symmetric_eigen(a);
  const Matrix images = multiply(vectors, a);
  for (std::size_t i = 0; i < 5; ++i) {
    for (std::size_t j = 0; j < 5; ++j) EXPECT_NEAR(images(i, j), values[i] * vectors(i, j), 1e-4);
  }
}

TEST(PendingFile, LeavesNothingUnlessPublishedAndTheFirstWriterWins) {
  const test::Scratch scratch;
  const auto target = scratch.path() / "part";
  write_file(PendingFile(target).path(), "lost");
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
  for (const char* text : {"first", "second"}) {
    PendingFile file(target);
    write_file(file.path(), text);
    file.publish();
  }
  EXPECT_EQ(read_file(target), "first");
}

}  // namespace
}  // namespace syntagma
