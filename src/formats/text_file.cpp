#include "syntagma/formats/text_file.hpp"

#include <fmt/core.h>

#include "formats/text_pieces.hpp"
#include "syntagma/formats/line_reader.hpp"

namespace syntagma {

std::string TextFile::text() const {
  std::string joined;
  for (const std::string& line : lines) joined.append(line).push_back('\n');
  return joined;
}

TextFile read_text_file(const std::filesystem::path& path, const TextOptions& options) {
  TextFile file{path};
  LineReader reader(path, options);
  std::size_t bytes = 0;
  for (std::string_view line; reader.next(line);) {
    bytes += line.size();
    if (bytes > kMaxHeldBytes || file.lines.size() == kMaxHeldLines) {
      throw InputError({path},
                       fmt::format("the file has more than {} GiB of text or {} lines",
                                   kMaxHeldBytes >> 30, kMaxHeldLines),
                       "check that this is the right file, or split it");
    }
    file.lines.emplace_back(line);
  }
  return file;
}

std::string_view take_line(std::string_view& text) { return take_piece(text, '\n'); }

}  // namespace syntagma
