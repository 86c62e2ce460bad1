#include "syntagma/formats/line_reader.hpp"

#include <fmt/core.h>

namespace syntagma {

// Leaves at least one whole line unread, unless the text has ended.
bool LineReader::refill() {
  std::string fresh(unread_);
  for (std::size_t searched = fresh.size(); fresh.find('\n', searched) == std::string::npos;) {
    searched = fresh.size();
    if (searched > kMaxLineBytes) {
      throw InputError({stream_.location().file, line_ + 1},
                       fmt::format("the line is longer than {} MiB", kMaxLineBytes >> 20),
                       "check that this is the right file");
    }
    if (!stream_.append_to(fresh)) {
      if (fresh.empty()) return false;
      fresh += '\n';
    }
  }
  const std::size_t size = fresh.size();
  fresh.append(kTextPadding, '\0');  // which also keeps it on the heap, so views outlive a move
  retired_.push_back(std::move(buffer_));
  buffer_ = std::move(fresh);
  unread_ = {buffer_.data(), size};
  return true;
}

}  // namespace syntagma
