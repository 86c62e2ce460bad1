// The cells of one line of CoNLL-U.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "syntagma/formats/text_file.hpp"
#include "syntagma/formats/text_memo.hpp"

namespace syntagma {

enum ConlluColumn { kId, kForm, kLemma, kUpos, kXpos, kFeats, kHead, kDeprel, kConlluColumns = 10 };

/// Only the first ten are kept, but all are counted.
struct ConlluCells {
  std::array<const char*, kConlluColumns> starts, ends;
  std::size_t count = 0;

  std::string_view operator[](ConlluColumn column) const { return {starts[column], ends[column]}; }

  /// Leaves out the spaces that pad a cell, unless it has nothing else.
  void add(std::string_view cell) {
    while (cell.size() > 1 && cell.front() == ' ') cell.remove_prefix(1);
    while (cell.size() > 1 && cell.back() == ' ') cell.remove_suffix(1);
    if (count < kConlluColumns) {
      starts[count] = cell.data();
      ends[count] = cell.data() + cell.size();
    }
    ++count;
  }
};

inline ConlluCells split_at_tabs(std::string_view line) {
  ConlluCells cells;
  for (std::size_t tab = 0; (tab = line.find('\t')) != std::string_view::npos;) {
    cells.add(line.substr(0, tab));
    line.remove_prefix(tab + 1);
  }
  cells.add(line);
  return cells;
}

inline ConlluCells split_at_spaces(std::string_view line) {
  ConlluCells cells;
  while (!line.empty()) {
    const std::size_t size = std::min(line.find_first_of(" \t"), line.size());
    cells.add(line.substr(0, size));
    line = trimmed(line.substr(size));
  }
  return cells;
}

/// A bit for each of 64 bytes that is a tab, and for each that is a space or another control.
struct SeparatorBits {
  std::uint64_t tabs = 0, others = 0;

  [[gnu::always_inline]] explicit SeparatorBits(const char* text) {
    static_assert(kTextPadding >= 64);
#ifdef __SSE2__
    for (int i = 0; i < 64; i += 16) {
      const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text + i));
      const __m128i low = _mm_subs_epu8(bytes, _mm_set1_epi8(' '));
      const auto where = [i](__m128i a, char b) __attribute__((always_inline)) {
        return static_cast<std::uint64_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(a, _mm_set1_epi8(b))))
               << i;
      };
      tabs |= where(bytes, '\t');
      others |= where(low, 0);
    }
#else
    for (int i = 0; i < 64; ++i) {
      tabs |= static_cast<std::uint64_t>(text[i] == '\t') << i;
      others |= static_cast<std::uint64_t>(static_cast<unsigned char>(text[i]) <= ' ') << i;
    }
#endif
    others ^= tabs;
  }
};

/// As split_usual_line(), for a line that ends within `bits`. It has no loop of varying length,
/// which a CPU mispredicts.
[[gnu::always_inline]] inline bool split_short_line(const char* text, SeparatorBits bits,
                                                    ConlluCells& cells) {
  const std::uint64_t end = bits.others & -bits.others, bounds = (bits.tabs & (end - 1)) | end;
  if (std::popcount(bounds) != kConlluColumns || (bounds & (bounds << 1 | 1)) != 0) return false;
  std::uint64_t left = bounds;
#pragma GCC unroll 9
  for (std::size_t i = 0; i + 1 < kConlluColumns; ++i, left &= left - 1) {
    cells.starts[i] = i == 0 ? text : cells.ends[i - 1] + 1;
    cells.ends[i] = text + static_cast<unsigned>(__builtin_ctzll(left));
  }
  cells.starts.back() = cells.ends[kConlluColumns - 2] + 1;
  cells.ends.back() = text + static_cast<unsigned>(__builtin_ctzll(bits.others));
  cells.count = kConlluColumns;
  return *cells.ends.back() == '\n' && text[0] != '#';
}

/// The cells of the line at `text`, which is followed by kTextPadding NULs, if it is a usual one:
/// ten cells that are not empty, with tabs between them and no space in them, and no comment.
[[gnu::always_inline]] inline bool split_usual_line(const char* text, SeparatorBits bits,
                                                    ConlluCells& cells) {
  cells.starts[0] = text;
  cells.count = kConlluColumns;
  std::array<const char*, kConlluColumns> ends;
  std::size_t found = 0;
  for (const char* block = text;; bits = SeparatorBits(block += 64)) {
    const std::uint64_t end = bits.others & -bits.others;
    for (std::uint64_t left = (bits.tabs & (end - 1)) | end; left != 0; left &= left - 1) {
      if (found == ends.size()) return false;
      ends[found++] = block + std::countr_zero(left);
    }
    if (end != 0) break;
  }
  if (found != ends.size() || *ends.back() != '\n' || text[0] == '#') return false;
#pragma GCC unroll 10
  for (std::size_t i = 0; i < kConlluColumns; ++i) {
    if (i > 0) cells.starts[i] = ends[i - 1] + 1;
    cells.ends[i] = ends[i];
    if (cells.starts[i] == ends[i]) return false;
  }
  return true;
}

}  // namespace syntagma
