#include <algorithm>

#include "fuzz/fuzz.hpp"
#include "syntagma/corpus/encoder.hpp"
#include "syntagma/corpus/stopwords.hpp"
#include "syntagma/formats/compress.hpp"
#include "syntagma/formats/raw_text.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/formats/unicode.hpp"

namespace syntagma::fuzz {
namespace {

void check_pieces(const std::filesystem::path& path, const TextOptions& options) {
  CorpusEncoder whole(options, false), cut(options, false);
  whole.add(path, CorpusFormat::text);
  cut_corpus_file(path, CorpusFormat::text, options, 200, [&](const CorpusPiece& piece) {
    const std::string packed = compress_quickly(piece.text);
    const ByteRange range =
        piece.offset ? ByteRange{*piece.offset, piece.text.size()} : ByteRange{.copy = packed};
    const auto added = accepted([&] {
      cut.add(path, CorpusFormat::text, TextPiece{range, {path, piece.first_line}});
      return true;
    });
    require(added.has_value(), "the pieces of a good file are good");
  });
  const Sentences &a = whole.partition().sentences, &b = cut.partition().sentences;
  require(a.tokens == b.tokens && a.starts == b.starts, "pieces have the sentences of the whole");
}

}  // namespace

void text(std::string_view bytes) {
  const TextOptions choices[] = {{}, {}, {}, {.english = false}, {"UTF-16LE"}, {"SHIFT_JIS"}};
  const TextOptions& options = choices[bytes.size() % std::size(choices)];
  const auto path = saved("text", bytes);
  const auto file = accepted([&] { return read_text_file(path, options); });
  if (!file) return;

  const std::string clean = file->text();
  require(clean.find_first_of(std::string_view("\r\0", 2)) == std::string::npos,
          "text has neither CR nor NUL");
  std::string windows = "\xef\xbb\xbf";
  for (const std::string& line : file->lines) windows += line + "\r\n";
  const auto again = accepted([&] {
    return read_text_file(saved("again", compress_zstd(windows)), {.english = false}).lines;
  });
  require(again == file->lines, "text is valid UTF-8, and the same with a mark, CRLF and zstd");
  const std::string lower = lower_case(clean);
  require(to_nfc(lower) == lower, "lower case is composed");

  accepted([&] { return detect_corpus_format(path, options); });
  accepted([&] { return read_stopwords(path, options); });
  accepted([&] {
    read_paragraphs(path, {options, "text", bytes.size() % 4 < 2}, [](std::string_view paragraph) {
      require(!is_blank(paragraph) && paragraph.find('\n') == std::string_view::npos,
              "a paragraph is one line of text");
    });
    return true;
  });
  accepted([&] {
    check_pieces(path, options);
    return true;
  });
}

}  // namespace syntagma::fuzz
