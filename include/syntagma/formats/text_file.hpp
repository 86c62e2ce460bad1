// A user's text file that is small enough to hold in memory. It is read once, so it may be a pipe.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "syntagma/formats/text_stream.hpp"

namespace syntagma {

struct TextFile {
  std::filesystem::path path;
  std::vector<std::string> lines;  ///< without their line ends

  Location where(std::size_t index) const { return {path, index + 1}; }
  /// The lines, each followed by "\n".
  std::string text() const;
};

/// Throws InputError as LineReader does, and past kMaxHeldBytes or kMaxHeldLines.
TextFile read_text_file(const std::filesystem::path& path, const TextOptions& options = {});

/// `text` without the spaces and tabs at its ends.
inline std::string_view trimmed(std::string_view text) {
  const auto is_margin = [](char c) { return c == ' ' || c == '\t'; };
  while (!text.empty() && is_margin(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_margin(text.back())) text.remove_suffix(1);
  return text;
}

inline bool is_blank(std::string_view line) { return trimmed(line).empty(); }

/// Cuts the first line, and its line end, off `text`.
std::string_view take_line(std::string_view& text);

}  // namespace syntagma
