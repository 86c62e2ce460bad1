// The lines of a user's text file. text_file.hpp has a whole file at once.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "syntagma/formats/limits.hpp"
#include "syntagma/formats/text_memo.hpp"
#include "syntagma/formats/text_stream.hpp"

namespace syntagma {

/// Hands out views of its buffer, in valid UTF-8 and without line ends. Blank lines are lines too.
/// Each is followed by kTextPadding readable bytes.
/// Throws InputError as TextStream does, and for a line or record longer than kMaxLineBytes.
class LineReader {
 public:
  explicit LineReader(const std::filesystem::path& path, const TextOptions& options = {},
                      const std::optional<TextPiece>& piece = {})
      : LineReader(TextStream(path, options, piece)) {}
  explicit LineReader(TextStream stream)
      : stream_(std::move(stream)), line_(stream_.location().line - 1) {}

  /// The first lines, which stay unread, so that even a pipe's format can be told: about a MiB, or
  /// as many as it takes to reach one that is neither blank nor a comment. Valid until the next
  /// call.
  std::string_view opening(bool (*is_comment)(std::string_view line) = nullptr);

  /// False at the end. `line` is valid until the next call.
  bool next(std::string_view& line) {
    forget_lines();
    return next_keeping(line);
  }

  /// The lines so far need no longer stay valid.
  void forget_lines() { retired_.clear(); }

  /// The same, but the lines since the last next() stay valid, for records of several lines.
  bool next_keeping(std::string_view& line) {
    const std::size_t end = unread_.find('\n');
    if (end == std::string_view::npos) return refill(0) && next_keeping(line);
    line = {unread_.data(), end};
    unread_.remove_prefix(end + 1);
    ++line_;
    return true;
  }

  /// For a reader that finds line ends itself, once a line has been read: the text after it that is
  /// at hand, and then kTextPadding NULs.
  const char* unread() const { return unread_.data(); }
  /// As next_keeping(), for `count` lines from unread() on, whose last line feed is `end`.
  void skip_line(const char* end, std::size_t count = 1) {
    unread_.remove_prefix(static_cast<std::size_t>(end + 1 - unread_.data()));
    line_ += count;
  }

  /// Of the line last read, from 1.
  std::size_t line_number() const { return line_; }
  Location location() const { return {stream_.location().file, line_}; }

 private:
  bool refill(std::size_t bytes);

  TextStream stream_;
  std::size_t line_;
  std::string buffer_;
  std::vector<std::string> retired_;
  std::string_view unread_;
};

}  // namespace syntagma
