#include "syntagma/formats/input_stream.hpp"

#include "support/archives.hpp"
#include "support/pipe.hpp"
#include "support/support.hpp"
#include "syntagma/formats/compress.hpp"
#include "syntagma/formats/text_file.hpp"

namespace syntagma {
namespace {

using test::archived;
using test::refuses;

std::string unpacked(const std::string& bytes) {
  InputStream input("in", {.copy = bytes});
  return std::string(input.peek(1 << 21));
}

std::string numbered_lines(std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += std::to_string(i * 2654435761 % 999983) + "\n";
  return text;
}

/// As gzip, zstd, xz and bzip2.
std::vector<std::string> compressions_of(const std::string& text) {
  return {archived({{"a", text}}, "raw", "gzip"), compress_zstd(text),
          archived({{"a", text}}, "raw", "xz", "compression-level=0"),
          archived({{"a", text}}, "raw", "bzip2")};
}

TEST(CompressedInput, JoinedFilesAreReadAsOne) {
  const std::string text = numbered_lines(120'000);
  const test::Scratch scratch;
  for (const std::string& stream : compressions_of(text)) {
    ASSERT_GT(stream.size(), 1U << 17) << "it should span the reader's blocks";
    EXPECT_TRUE(read_text_file(scratch.write("in", stream + stream)).text() == text + text);
  }
}

TEST(CompressedInput, ComesThroughAPipe) {
  auto forms = compressions_of("one\n");
  forms.push_back(archived({{"a", "one\n"}}, "zip"));
  for (const std::string& bytes : forms) {
    EXPECT_EQ(read_text_file(test::Pipe(bytes).path()).text(), "one\n");
  }
}

TEST(CompressedInput, IsRefusedWhereverItIsCutOrIfOtherBytesFollow) {
  for (const std::string& stream : compressions_of("one\n")) {
    const std::string two = stream + stream;
    for (std::size_t size = 10; size < two.size(); ++size) {
      if (size == stream.size()) continue;
      EXPECT_TRUE(refuses([&] { unpacked(two.substr(0, size)); }, {"in: ", "cut short"})) << size;
    }
    EXPECT_TRUE(refuses([&] { unpacked(stream + "rubbish at the end"); }, {"damaged"}));
  }
}

TEST(CompressedInput, AFlippedBitNeverChangesTheText) {
  const std::string text = numbered_lines(20);
  std::vector<std::string> forms{archived({{"a", text + text}}, "zip")};
  for (const std::string& stream : compressions_of(text)) forms.push_back(stream + stream);
  for (const std::string& whole : forms) {
    for (std::size_t at = 10; at < whole.size(); ++at) {  // the bytes before tell the format
      std::string bytes = whole, read = text + text;
      bytes[at] ^= 4;
      std::ignore = refuses([&] { read = unpacked(bytes); }, {});
      EXPECT_TRUE(read == text + text) << whole.substr(0, 2) << " at " << at;
    }
  }
}

TEST(CompressedInput, ZstdMayHaveALargeWindow) {
  // A frame with a window of 256 MiB, and one block that is not compressed.
  EXPECT_EQ(unpacked({"\x28\xb5\x2f\xfd\x00\x90\x21\x00\x00one\n", 13}), "one\n");
}

TEST(ZipInput, ItsOneFileIsReadWhateverMacOSAdds) {
  for (const char* options : {"compression=deflate", "compression=store", "zip64"}) {
    EXPECT_EQ(unpacked(archived({{"data/", ""},
                                 {"data/.DS_Store", "x"},
                                 {"data/a.txt", "one\n"},
                                 {"__MACOSX/", ""},
                                 {"__MACOSX/data/._a.txt", "x"}},
                                "zip", "", options)),
              "one\n");
  }
}

TEST(ZipInput, NamesMayHaveAccents) {
  const auto marked_as_utf8 = [](std::string zip) {
    for (std::size_t at = 0; (at = zip.find("PK\3\4", at)) != std::string::npos; ++at) {
      zip[at + 7] |= 8;
    }
    return zip;
  };
  EXPECT_EQ(unpacked(marked_as_utf8(
                archived({{"é/", ""}, {"é/a", "one\n"}, {"__MACOSX/é/._a", "x"}}, "zip"))),
            "one\n");
}

TEST(ZipInput, MustHaveOneWholeFile) {
  const std::string two = archived({{"a.txt", "one\n"}, {"b.txt", "two\n"}}, "zip");
  EXPECT_TRUE(refuses([&] { unpacked(two); }, {"several files", "a.txt and b.txt"}));
  for (std::size_t size = 4; size < two.size(); ++size) {
    EXPECT_TRUE(refuses([&] { unpacked(two.substr(0, size)); }, {"in: "})) << size;
  }
  EXPECT_TRUE(refuses([] { unpacked(archived({{"data/", ""}}, "zip")); }, {"no file"}));
  EXPECT_TRUE(refuses(
      [] {
        unpacked(archived({{"a", "one\n"}}, "zip", "", "encryption=zipcrypt"));
      },
      {"encrypted"}));
}

TEST(OtherArchives, AreRefusedByName) {
  const test::Scratch scratch;
  const auto read = [&](const std::string& format, const std::string& filter) {
    read_text_file(scratch.write("in", archived({{"a", "one\n"}}, format, filter)));
  };
  for (const char* filter : {"", "gzip", "bzip2"}) {
    EXPECT_TRUE(refuses([&] { read("gnutar", filter); }, {"tar archive", "unpack"}));
  }
  EXPECT_TRUE(refuses([&] { read("7zip", ""); }, {"7z archive", "unpack"}));
}

}  // namespace
}  // namespace syntagma
