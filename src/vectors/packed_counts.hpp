// The counts of one stretch of corpus, in about two bytes a cell. A block of rows is summed from
// its own rows of each stretch, so no byte is read for more than one block.
#pragma once

#include "syntagma/vectors/contexts.hpp"

namespace syntagma {

/// For each row in turn: how many of its cells are 1, how many are more, the columns of the first,
/// and the column and count of each of the others. A number is written 15 bits at a time, low bits
/// first, with the top bit set in all codes but its last.
using PackedCounts = std::vector<std::uint16_t>;

struct PackedRows {
  PackedCounts codes;
  std::vector<std::size_t> starts{0};  ///< of each row's codes, and their end
};

/// The counts of an index. A row does not count its `own_column`.
PackedRows pack_counts(const ContextIndex& index, std::span<const std::uint32_t> own_column,
                       std::size_t columns);

/// The sum of `stretches`, each of which has the same `rows`.
SparseCounts sum_packed_counts(std::span<const PackedCounts> stretches, std::size_t rows,
                               std::size_t columns);

}  // namespace syntagma
