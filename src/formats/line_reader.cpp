#include "syntagma/formats/line_reader.hpp"

#include <fmt/core.h>

namespace syntagma {

std::string_view LineReader::opening() {
  constexpr std::size_t kOpeningBytes = 1 << 20;
  refill(kOpeningBytes);
  return unread_.substr(0, unread_.rfind('\n') + 1);
}

// Leaves at least one whole line unread, and `bytes` bytes, unless the text has ended.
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
