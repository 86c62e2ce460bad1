#include "vectors/packed_counts.hpp"

#include "vectors/row_accumulator.hpp"

namespace syntagma {
namespace {

constexpr std::uint32_t kCodeBits = 15, kMoreCodes = 1U << kCodeBits;

/// Of a column of 24 bits, and a count of 32.
constexpr std::size_t kMostCodesInCell = 5;

void put_number(std::uint16_t*& at, std::uint32_t number) {
  for (; number >= kMoreCodes; number >>= kCodeBits)
    *at++ = static_cast<std::uint16_t>(number | kMoreCodes);
  *at++ = static_cast<std::uint16_t>(number);
}

std::uint32_t take_number(const std::uint16_t*& at) {
  std::uint32_t number = 0, shift = 0;
  for (; *at >= kMoreCodes; shift += kCodeBits) number |= (*at++ - kMoreCodes) << shift;
  return number | std::uint32_t{*at++} << shift;
}

// Whether a count is 1 cannot be predicted, so neither of these branches on it.
void put_cell(std::uint16_t*& at, std::uint32_t column, std::uint32_t count) {
  const std::uint32_t has_count = count > 1 ? 1 : 0;
  put_number(at, 2 * column + has_count);
  put_number(at, count);
  at -= 1 - has_count;
}

void take_cell(const std::uint16_t*& at, const std::uint16_t* last, RowAccumulator& row) {
  const std::uint32_t code = take_number(at), has_count = code & 1;
  const std::uint32_t count = 1 + has_count * (*std::min(at, last) - 1U);
  if (count >= kMoreCodes) return row.add(code / 2, take_number(at));
  at += has_count;
  row.add(code / 2, count);
}

}  // namespace

PackedRows pack_counts(const ContextIndex& index, std::span<const std::uint32_t> own_column,
                       std::size_t columns) {
  PackedRows packed;
  // Untouched pages cost nothing, whereas growing would copy.
  packed.codes.reserve(own_column.size() + 6 * index.ranges.size());
  RowAccumulator cells(columns);
  PackedCounts buffer(kMostCodesInCell * (columns + 1));
  for (std::size_t row = 0; row < own_column.size(); ++row) {
    cells.add({&index, 1}, row);
    std::uint16_t* at = buffer.data();
    put_number(at, static_cast<std::uint32_t>(cells.size() - (cells.has(own_column[row]) ? 1 : 0)));
    cells.empty_into(own_column[row],
                     [&](std::uint32_t column, std::uint32_t n) { put_cell(at, column, n); });
    packed.codes.insert(packed.codes.end(), buffer.data(), at);
    packed.starts.push_back(packed.codes.size());
  }
  return packed;
}

SparseCounts sum_packed_counts(std::span<const PackedCounts> stretches, std::size_t rows,
                               std::size_t columns) {
  std::vector<const std::uint16_t*> places;
  std::size_t codes = 0;
  for (const PackedCounts& stretch : stretches) {
    places.push_back(stretch.data());
    codes += stretch.size();
  }
  SparseCounts sums;
  sums.columns.reserve(std::min(codes, rows * columns));
  sums.values.reserve(sums.columns.capacity());
  RowAccumulator cells(columns);
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t s = 0; s < stretches.size(); ++s) {
      const std::uint16_t *at = places[s], *last = &stretches[s].back();
      for (std::uint32_t left = take_number(at); left > 0; --left) take_cell(at, last, cells);
      places[s] = at;
    }
    cells.move_to(sums, kUnused);
  }
  return sums;
}

}  // namespace syntagma
