#include "syntagma/formats/word_vectors.hpp"

#include <algorithm>
#include <array>

#include "support/archives.hpp"
#include "support/pipe.hpp"
#include "support/support.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/formats/compress.hpp"

namespace syntagma {
namespace {

using namespace std::string_literals;

class WordVectorFile : public ::testing::Test {
 protected:
  Space read(std::string_view bytes) { return read_word_vectors(scratch.write("v", bytes)); }

  ::testing::AssertionResult refused(std::string_view bytes,
                                     std::initializer_list<std::string_view> parts) {
    return test::refuses([&] { read(bytes); }, parts);
  }

  static std::string raw(std::vector<float> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
  }

  test::Scratch scratch;
  std::vector<std::string> warnings;
  WarningScope scope{[this](const std::string& text) { warnings.push_back(text); }};
};

TEST_F(WordVectorFile, EveryFormatGivesTheSameSpace) {
  const std::string dog = raw({1, -2.5, 0}), seven = raw({0.5, 4, 1e-3F});
  for (const std::string& bytes :
       {"2 3\ndog 1 -2.5 0\n7 0.5 4 0.001\n"s, "dog 1 -2.5 0\n7 0.5 4 0.001"s,
        "\xEF\xBB\xBF"
        "2 3 \r\ndog +1.0 -2.5 1e-60 \r\n\r\n7 .5 4 1E-3 \r\n"s,
        "dog\t1\t-2.5\t0\n7\t0.5\t4\t0.001\n"s, "2 3\ndog " + dog + "\n7 " + seven + "\n",
        "2 3\ndog " + dog + "7 " + seven}) {
    const Space space = read(bytes);
    EXPECT_EQ(space.labels.strings(), (std::vector{"dog"s, "7"s})) << bytes;
    EXPECT_EQ(space.vectors, Matrix(2, 3, {1, -2.5, 0, 0.5, 4, 1e-3F})) << bytes;
    EXPECT_EQ(read_word_vectors(test::Pipe(compress_zstd(bytes)).path()).vectors, space.vectors);
  }
  EXPECT_TRUE(warnings.empty());
}

TEST_F(WordVectorFile, BinaryNeedsNoControlBytes) {
  EXPECT_EQ(read("1 2\ndog " + raw({0.1F, 0.7F})).vectors, Matrix(1, 2, {0.1F, 0.7F}));
}

TEST_F(WordVectorFile, AControlByteInAWordDoesNotMakeTextBinary) {
  EXPECT_EQ(read("2 2\na 0.5 0.25\n\f 0.5 0.75\n").vectors, Matrix(2, 2, {0.5, 0.25, 0.5, 0.75}));
}

TEST_F(WordVectorFile, WordsMayHaveSpacesOrLookLikeNumbers) {
  EXPECT_EQ(read(". . . 1 2\nnan 3 4\na\u00A0b 5 6\n").labels.strings(),
            (std::vector{". . ."s, "nan"s, "a\u00A0b"s}));
}

TEST_F(WordVectorFile, AWordMayEndInANumberIfTheOtherRowsShowTheLength) {
  for (const char* bytes : {"2 3\ndog 1 2 3\nroute 66 1 1 1\n", "2 3\nroute 66 1 1 1\ndog 1 2 3\n",
                            "dog 1 2 3\nroute 66 1 1 1\ncat 3 2 1\n"}) {
    EXPECT_TRUE(std::ranges::equal(read(bytes).find("route 66"), std::array{1, 1, 1})) << bytes;
  }
  EXPECT_EQ(warnings.size(), 3U);
  EXPECT_EQ(read("a\t1\nwindows 3.1\t2\n").labels[1], "windows 3.1");
  EXPECT_TRUE(refused("2 2\na 1 2 3\nb 4 5 6\n", {"v:2", "3 numbers", "header has 2"}));
  EXPECT_TRUE(refused("a 1 2\nb 0.5 1 2\nc 1 2\n", {"v:2", "3 numbers"}));
  const std::string row = "a 1 2 3 4 5 6 7 8";
  EXPECT_TRUE(refused(row + "\n" + row + row + "\n", {"v:2", "16 numbers"}));
}

TEST_F(WordVectorFile, TheFirstOfTwoRowsCounts) {
  EXPECT_EQ(read("3 1\na 1\nb 0\na 3\n").vectors, Matrix(2, 1, {1, 0}));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_NE(warnings[0].find("v:4"), std::string::npos);
}

TEST_F(WordVectorFile, AWordCutInsideACharacterIsKept) {
  EXPECT_EQ(read("1 2\ncaf\xC3 " + raw({1, 2})).labels[0], "caf\uFFFD");
  EXPECT_EQ(read("1 2\ncaf\xC3 1 2\n").vectors, Matrix(1, 2, {1, 2}));
  EXPECT_EQ(warnings.size(), 2U);
}

TEST_F(WordVectorFile, FaultsAreRefusedWithBothNumbers) {
  EXPECT_TRUE(refused("3 2\na 1 2\nb 3 4\n", {"gives 3 rows", "has 2"}));
  EXPECT_TRUE(refused("1 2\na 1 2\nb 3 4\n", {"gives 1 rows", "has 2"}));
  EXPECT_TRUE(refused("2 3\na 1 2 3\nb 3 4\n", {"v:3", "2 numbers", "header has 3"}));
  EXPECT_TRUE(refused("a 1 2\nb 3 4 5\n", {"v:2", "3 numbers", "first row has 2"}));
  EXPECT_TRUE(refused("a 1 2\nb 3,5 4\n", {"v:2", "\"3,5\""}));
  EXPECT_TRUE(refused("a 1 2\nb nan 4\n", {"v:2", "not finite"}));
  EXPECT_TRUE(refused("a 1 1e60\n", {"v:1", "not finite"}));
  EXPECT_TRUE(refused("just some words\n", {"v:1", "\"words\""}));
  EXPECT_TRUE(refused("0 5\n", {"no vectors"}));
  EXPECT_TRUE(refused("1 99999999999\na 1\n", {"99999999999 dimensions"}));
  EXPECT_TRUE(refused("2 2\na " + raw({1, 2}) + "\nb " + raw({1}), {"row 2", "fewer than 2"}));
  EXPECT_TRUE(refused("3 2\na " + raw({1, 2}), {"gives 3 rows", "has 1"}));
}

TEST_F(WordVectorFile, AnotherToolsFileIsNamedWithAWayToConvertIt) {
  const std::string array("\x93NUMPY\1\0v\0{", 11), convert = "save_word2vec_format";
  EXPECT_TRUE(refused(array, {"NumPy .npy", convert}));
  EXPECT_TRUE(
      refused(test::archived({{"a.npy", array}, {"b.npy", array}}, "zip"), {".npz", convert}));
  EXPECT_TRUE(refused(test::archived({{"m/data.pkl", "\x80\2"}, {"m/version", "3"}}, "zip"),
                      {"PyTorch", convert}));
  EXPECT_TRUE(refused("\x89HDF\r\n\x1a\n", {"HDF5", convert}));
  EXPECT_TRUE(refused(compress_zstd("\x80\4\x95"), {"pickle", "gensim model", convert}));
  EXPECT_TRUE(refused({"\x40\0\0\0\0\0\0\0{\"w\"", 12}, {"safetensors", convert}));
  EXPECT_TRUE(refused("\xBA\x16\x4F\x2F\x0C", {"fastText model", ".vec"}));
}

TEST_F(WordVectorFile, WhatIsWrittenReadsBackExactly) {
  const std::vector<std::string> labels{"new york::n", "new_york::n", "é::x"};
  // Rows this long span the reader's blocks.
  const Space space{StringIndex(labels), test::random_matrix(3, 20'000, 1)};
  for (const auto format :
       {VectorFormat::word2vec_text, VectorFormat::word2vec_binary, VectorFormat::tsv}) {
    write_word_vectors(scratch.path() / "out", space, format);
    const Space back = read_word_vectors(scratch.path() / "out");
    EXPECT_EQ(back.vectors, space.vectors);
    EXPECT_EQ(back.labels[0], format == VectorFormat::tsv ? "new york::n" : "new_york::n_");
    EXPECT_EQ(back.labels[1], "new_york::n");
  }
}

TEST_F(WordVectorFile, ReadsOtherToolsFiles) {
  SKIP_WITHOUT_DATA();
  const auto shape_of = [](const std::string& name) {
    const Space space = read_word_vectors(test::data_path("formats/" + name));
    return std::pair<int, int>(space.labels.size(), space.dimensions());
  };
  EXPECT_EQ(shape_of("euclidean_vectors.bin"), std::pair(2747, 10));
  EXPECT_EQ(shape_of("lee_fasttext.vec"), std::pair(1762, 10));
  EXPECT_EQ(shape_of("test_glove.txt"), std::pair(76, 50));
}

TEST_F(WordVectorFile, AKeyMayHaveSpacesOrBeOne) {
  const std::string a = raw({0.3F, 0.7F}), b = raw({-0.1F, 0.9F}), c = raw({1, 0});
  for (const std::string& key : {"ice cream"s, "a b"s, "New York City"s, " "s}) {
    for (const std::string& end : {"\n"s, ""s}) {
      const Space space = read("3 2\ntea " + a + end + key + " " + b + end + "jam " + c + end);
      EXPECT_EQ(space.labels.strings(), (std::vector{"tea"s, key, "jam"s}));
      EXPECT_EQ(space.vectors, Matrix(3, 2, {0.3F, 0.7F, -0.1F, 0.9F, 1, 0})) << key;
    }
  }
  EXPECT_EQ(read("3 2\ntea 1 2\n  3 4\njam 5 6\n").vectors, Matrix(3, 2, {1, 2, 3, 4, 5, 6}));
}

}  // namespace
}  // namespace syntagma
