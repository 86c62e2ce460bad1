#pragma once

#include <algorithm>
#include <cstring>
#include <utility>

#include "core/pages.hpp"
#include "syntagma/vectors/contexts.hpp"

namespace syntagma {

/// One dense row, small enough for the cache, and the columns of it that are in use.
class RowAccumulator {
 public:
  explicit RowAccumulator(std::size_t columns)
      : sums_(columns), used_(columns + 1), taken_(columns) {}

  /// Adds so many columns and counts, which `next` gives. Without `Track`, find_used() must follow.
  /// That is quicker for a full row.
  template <bool Track>
  void add_each(std::size_t cells, const auto& next) {
    std::uint32_t *sums = sums_.data(), *used = used_.data();
    std::size_t size = size_;
#pragma GCC unroll 4
    for (; cells > 0; --cells) {
      const auto [column, count] = next();
      if constexpr (Track) {
        used[size] = column;
        size += static_cast<std::size_t>(sums[column] == 0);
      }
      sums[column] += count;
    }
    size_ = size;
  }

  void add(const SparseCounts& counts, std::size_t row) {
    std::size_t e = counts.starts[row];
    add_each<true>(counts.starts[row + 1] - e, [&] {
      ++e;
      return std::pair(counts.columns[e - 1], counts.values[e - 1]);
    });
  }

  void add(std::span<const ContextIndex> indexes, std::size_t row) {
    std::size_t occurrences = 0;
    for (const ContextIndex& index : indexes)
      occurrences += index.starts[row + 1] - index.starts[row];
    if (8 * occurrences > sums_.size()) {
      for (const ContextIndex& index : indexes) add_index<false>(index, row);
      find_used();
    } else {
      for (const ContextIndex& index : indexes) add_index<true>(index, row);
    }
  }

  void find_used() {
    std::size_t size = 0;
    for (std::uint32_t column = 0; column < sums_.size(); ++column) {
      used_[size] = column;
      size += static_cast<std::size_t>(sums_[column] != 0);
    }
    size_ = size;
  }

  /// Calls take(column, count) for each cell but that of `own_column`, and empties the row.
  void empty_into(std::uint32_t own_column, const auto& take) {
    for (const std::uint32_t column : std::span(used_).first(std::exchange(size_, 0))) {
      const std::uint32_t sum = std::exchange(sums_[column], 0);
      if (column != own_column) take(column, sum);
    }
  }

  void move_to(SparseCounts& counts, std::uint32_t own_column) {
    std::size_t size = 0;
    empty_into(own_column, [&](std::uint32_t column, std::uint32_t sum) {
      used_[size] = column;
      taken_[size++] = sum;
    });
    append_mapped(counts.columns, {used_.data(), size});
    append_mapped(counts.values, {taken_.data(), size});
    counts.end_row();
  }

 private:
  /// A loop over each short range would be mispredicted at its end. So the ranges are first laid
  /// end to end, by copies of one length.
  template <bool Track>
  void add_index(const ContextIndex& index, std::size_t row) {
    constexpr std::size_t kAhead = 16;  // ranges lie far apart, so they are fetched early
    constexpr std::size_t kCopied = 32, kLaid = 1024;
    const std::uint32_t *contexts = index.contexts.data(), *ranges = index.ranges.data();
    const std::size_t last = index.ranges.size() / 2 - 1, all = index.contexts.size();
    const auto count = [&](const std::uint32_t* columns, std::size_t size) {
      add_each<Track>(size, [&] { return std::pair(*columns++, 1U); });
    };
    std::uint32_t laid[kLaid + kCopied];
    std::size_t size = 0;
    for (std::size_t o = index.starts[row], stop = index.starts[row + 1]; o < stop; ++o) {
      const std::uint32_t* later = contexts + ranges[2 * std::min(o + kAhead, last)];
      for (std::size_t line = 0; line <= kCopied; line += 16) __builtin_prefetch(later + line);
      const std::size_t begin = ranges[2 * o], length = ranges[2 * o + 1] - begin;
      if (length > kCopied || begin + kCopied > all) {
        count(contexts + begin, length);
        continue;
      }
      std::memcpy(laid + size, contexts + begin, kCopied * sizeof *laid);
      if ((size += length) > kLaid) count(laid, std::exchange(size, 0));
    }
    count(laid, size);
  }

  std::vector<std::uint32_t> sums_, used_, taken_;
  std::size_t size_ = 0;
};

}  // namespace syntagma
