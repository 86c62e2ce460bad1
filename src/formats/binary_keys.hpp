// Where a key ends in word2vec's binary format.
#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "syntagma/formats/unicode.hpp"

namespace syntagma {

inline bool is_printable(std::string_view text) {
  return std::ranges::none_of(text, [](unsigned char c) { return c < ' '; }) &&
         valid_utf8(text) == text;
}

/// Whether `text` begins with a row of ordinary numbers, which the end or another key follows.
inline bool begins_with_row(std::string_view text, std::size_t row_bytes) {
  if (text.size() < row_bytes) return false;
  for (std::size_t at = 0; at < row_bytes; at += sizeof(float)) {
    float value = 0;
    text.copy(reinterpret_cast<char*>(&value), sizeof value, at);
    if (value != 0 && !(std::abs(value) > 1e-12F && std::abs(value) < 1e6F)) return false;
  }
  text.remove_prefix(row_bytes);
  if (text.empty() || text[0] == '\n') return true;
  const std::string_view key = text.substr(0, text.find(' '));
  return key.size() < text.size() && is_printable(key);
}

/// The space that ends the key at the start of `text`. gensim writes keys with spaces as they are,
/// so where more text and a space follow the first, the numbers decide; and before them
/// the line end, if the row before had one.
inline std::size_t binary_key_end(std::string_view text, std::size_t row_bytes, bool has_lines) {
  constexpr std::size_t kLongestPhrase = 200;
  const std::size_t first = text.find(' ');
  if (first == text.npos) return first;
  const auto ends_line = [&](std::size_t space) {
    return space + 1 + row_bytes < text.size() && text[space + 1 + row_bytes] == '\n';
  };
  const std::string_view more = text.substr(first + 1, kLongestPhrase);
  for (std::size_t at = 0; at < more.size() && static_cast<unsigned char>(more[at]) >= ' '; ++at) {
    if (more[at] != ' ' || !is_printable(more.substr(0, at))) continue;
    if (begins_with_row(text.substr(first + 1), row_bytes)) break;
    if (has_lines && ends_line(first) && !ends_line(first + 1 + at)) continue;
    if (begins_with_row(text.substr(first + at + 2), row_bytes)) return first + 1 + at;
  }
  return first;
}

}  // namespace syntagma
