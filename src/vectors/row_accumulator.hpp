#pragma once

#include <algorithm>
#include <utility>

#include "core/pages.hpp"
#include "syntagma/vectors/contexts.hpp"

namespace syntagma {

/// One dense row, small enough for the cache, and the columns of it that are in use.
class RowAccumulator {
 public:
  explicit RowAccumulator(std::size_t columns)
      : sums_(columns), used_(columns + 1), taken_(columns) {}

  void add(std::uint32_t column, std::uint32_t count) {
    used_[size_] = column;
    size_ += static_cast<std::size_t>(sums_[column] == 0);
    sums_[column] += count;
  }

  void add(const SparseCounts& counts, std::size_t row) {
    for (std::size_t e = counts.starts[row]; e < counts.starts[row + 1]; ++e)
      add(counts.columns[e], counts.values[e]);
  }

  void add(std::span<const ContextIndex> indexes, std::size_t row) {
    std::size_t occurrences = 0;
    for (const ContextIndex& index : indexes)
      occurrences += index.starts[row + 1] - index.starts[row];
    if (32 * occurrences > sums_.size()) {
      for (const ContextIndex& index : indexes) add_index<false>(index, row);
      find_used();
    } else {
      for (const ContextIndex& index : indexes) add_index<true>(index, row);
    }
  }

  std::size_t size() const { return size_; }
  bool has(std::uint32_t column) const { return column != kUnused && sums_[column] != 0; }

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
  /// Without `Track`, find_used() must follow. That is quicker for a row with many occurrences.
  template <bool Track>
  void add_index(const ContextIndex& index, std::size_t row) {
    constexpr std::size_t kAhead = 16;  // ranges lie far apart, so they are fetched early
    const std::uint32_t *contexts = index.contexts.data(), *ranges = index.ranges.data();
    const std::size_t last = index.ranges.size() / 2 - 1;
    std::uint32_t *sums = sums_.data(), *used = used_.data();
    std::size_t size = size_;
    for (std::size_t o = index.starts[row], stop = index.starts[row + 1]; o < stop; ++o) {
      const std::uint32_t* later = ranges + 2 * std::min(o + kAhead, last);
      __builtin_prefetch(contexts + later[0]);
      __builtin_prefetch(contexts + (std::size_t{later[0]} + later[1]) / 2);
      __builtin_prefetch(contexts + later[1]);
#pragma GCC unroll 4
      for (std::size_t i = ranges[2 * o], end = ranges[2 * o + 1]; i < end; ++i) {
        const std::uint32_t column = contexts[i];
        const std::uint32_t before = sums[column]++;
        if constexpr (Track) {
          used[size] = column;
          size += static_cast<std::size_t>(before == 0);
        }
      }
    }
    size_ = size;
  }

  void find_used() {
    std::size_t size = 0;
    for (std::uint32_t column = 0; column < sums_.size(); ++column) {
      used_[size] = column;
      size += static_cast<std::size_t>(sums_[column] != 0);
    }
    size_ = size;
  }

  std::vector<std::uint32_t> sums_, used_, taken_;
  std::size_t size_ = 0;
};

}  // namespace syntagma
