#include "syntagma/formats/line_reader.hpp"

#include <fmt/core.h>

#include "syntagma/formats/text_file.hpp"

namespace syntagma {

std::string_view LineReader::opening(bool (*is_comment)(std::string_view)) {
  for (std::size_t bytes = 1 << 20; bytes <= kMaxLineBytes; bytes *= 4) {
    refill(bytes);
    const std::string_view lines = unread_.substr(0, unread_.rfind('\n') + 1);
    if (unread_.size() < bytes) return lines;
    for (std::string_view rest = lines; !rest.empty();) {
      const std::string_view line = take_line(rest);
      if (!is_blank(line) && (is_comment == nullptr || !is_comment(line))) return lines;
    }
  }
  throw InputError(
      {stream_.location().file},
      fmt::format("the first {} MiB have only blank lines and comments", kMaxLineBytes >> 20),
      "remove them, or check that this is the right file");
}

// Reads until the buffer holds a whole line and at least `bytes` bytes, or the text ends.
bool LineReader::refill(std::size_t bytes) {
  const auto refuse = [&](std::string_view what) {
    throw InputError({stream_.location().file, line_ + 1},
                     fmt::format("{} is longer than {} MiB", what, kMaxLineBytes >> 20),
                     "check that this is the right file");
  };
  std::size_t kept = 0;
  for (const std::string& old : retired_) kept += old.size();
  if (kept > kMaxLineBytes) refuse("the sentence");

  std::string fresh(unread_);
  for (bool has_line = false; !has_line || fresh.size() < bytes;) {
    const std::size_t searched = fresh.size();
    if (searched > kMaxLineBytes) refuse("the line");
    if (!stream_.append_to(fresh)) {
      if (fresh.empty()) return false;
      if (fresh.back() != '\n') fresh += '\n';
      break;
    }
    has_line = has_line || fresh.find('\n', searched) != std::string::npos;
  }
  const std::size_t size = fresh.size();
  fresh.append(kTextPadding, '\0');  // which also keeps it on the heap, so views outlive a move
  retired_.push_back(std::move(buffer_));
  buffer_ = std::move(fresh);
  unread_ = {buffer_.data(), size};
  return true;
}

}  // namespace syntagma
