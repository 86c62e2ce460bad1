// A user's text file as valid UTF-8 with "\n" line ends, however it was saved.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "syntagma/core/error.hpp"
#include "syntagma/formats/input_stream.hpp"

namespace syntagma {

struct TextOptions {
  /// Any name that iconv knows. If empty, UTF-8. A byte-order mark overrides it.
  std::string encoding;
  /// With no encoding given, a byte that is not UTF-8 is read as Windows-1252 in English text, with
  /// a warning, and is refused in any other.
  bool english = true;
};

/// A piece of a larger text that is read on its own.
struct TextPiece {
  ByteRange range;  ///< where it is stored
  Location start;   ///< where it begins in the user's file, for messages
};

/// Decompresses and decodes a file, drops byte-order marks, and turns CRLF and CR into LF.
/// Throws InputError as InputStream does, and for a file that is blank, binary or a web page.
class TextStream {
 public:
  explicit TextStream(const std::filesystem::path& path, const TextOptions& options = {},
                      const std::optional<TextPiece>& piece = {});
  /// The rest of `input`, which is the file at `path`.
  TextStream(InputStream input, const std::filesystem::path& path, const TextOptions& options = {});
  ~TextStream();
  TextStream(TextStream&&) noexcept;

  /// Appends the next block, of about 128 KiB and whole characters; false at the end.
  bool append_to(std::string& text);

  /// Where the next block begins.
  const Location& location() const { return next_; }

  /// Whether the text so far is the stored bytes themselves, so that offsets in it are the file's.
  bool verbatim() const { return !input_.compressed() && !converter_ && !altered_; }

 private:
  class Converter;
  void read_block();
  void choose_encoding();
  std::size_t clean(std::string_view block, std::string& text);
  void read_stray_byte(unsigned char byte, std::size_t line, std::string& text);

  InputStream input_;
  TextOptions options_;
  Location next_;
  std::unique_ptr<Converter> converter_;
  std::string pending_;  ///< read, in UTF-8 at best, and not yet handed out
  bool is_piece_ = false, started_ = false, ended_ = false, blank_ = true, warned_ = false,
       altered_ = false;
};

/// The number of "\n" in `text`.
std::size_t count_line_ends(std::string_view text);

}  // namespace syntagma
