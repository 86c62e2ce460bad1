// Cutting text at separators, and telling what a piece looks like.
#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

namespace syntagma {

/// The pieces of `text` between any of `separators`, without empty ones.
inline std::vector<std::string_view> pieces_of(std::string_view text,
                                               std::string_view separators = " \t") {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0, begin;
       (begin = text.find_first_not_of(separators, end)) != text.npos;) {
    end = text.find_first_of(separators, begin);
    pieces.push_back(text.substr(begin, end - begin));
  }
  return pieces;
}

/// Cuts the first piece, which may be empty, and its separator off `text`.
constexpr std::string_view take_piece(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), piece.size() + 1));
  return piece;
}

// These know ASCII alone.

inline bool is_numeral(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == text.npos;
}

inline bool has_capital(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return c >= 'A' && c <= 'Z'; });
}

inline bool has_small_letter(std::string_view text) {
  return std::ranges::any_of(text, [](char c) { return c >= 'a' && c <= 'z'; });
}

}  // namespace syntagma
