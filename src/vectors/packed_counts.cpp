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

void put_numbers(std::uint16_t*& at, std::span<const std::uint32_t> numbers) {
  std::uint32_t bits = 0;
  for (const std::uint32_t number : numbers) bits |= number;
  if (bits < kMoreCodes) {
    at = std::copy(numbers.begin(), numbers.end(), at);
  } else {
    for (const std::uint32_t number : numbers) put_number(at, number);
  }
}

std::uint32_t take_number(const std::uint16_t*& at) {
  if (*at < kMoreCodes) [[likely]]
    return *at++;
  std::uint32_t number = 0, shift = 0;
  for (; *at >= kMoreCodes; shift += kCodeBits) number |= (*at++ - kMoreCodes) << shift;
  return number | std::uint32_t{*at++} << shift;
}

/// Of all stretches' next row.
template <bool Track>
void add_packed_row(std::span<const std::uint16_t*> places, RowAccumulator& cells) {
  for (const std::uint16_t*& place : places) {
    const std::uint16_t* at = place;
    const std::uint32_t ones = take_number(at), others = take_number(at);
    cells.add_each<Track>(ones, [&] { return std::pair(take_number(at), 1U); });
    cells.add_each<Track>(others, [&] {
      const std::uint32_t column = take_number(at);
      return std::pair(column, take_number(at));
    });
    place = at;
  }
  if (!Track) cells.find_used();
}

}  // namespace

PackedRows pack_counts(const ContextIndex& index, std::span<const std::uint32_t> own_column,
                       std::size_t columns) {
  PackedRows packed;
  // Untouched pages cost nothing, whereas growing would copy.
  packed.codes.reserve(2 * own_column.size() + 6 * index.ranges.size());
  RowAccumulator cells(columns);
  std::vector<std::uint32_t> ones(columns + 1), others(2 * (columns + 1));
  PackedCounts buffer(kMostCodesInCell * (columns + 1));
  for (std::size_t row = 0; row < own_column.size(); ++row) {
    cells.add({&index, 1}, row);
    std::uint32_t *one = ones.data(), *other = others.data();
    // Whether a count is 1 cannot be predicted, so this does not branch on it.
    cells.empty_into(own_column[row], [&](std::uint32_t column, std::uint32_t count) {
      *one = other[0] = column;
      other[1] = count;
      one += count == 1 ? 1 : 0;
      other += count == 1 ? 0 : 2;
    });
    std::uint16_t* at = buffer.data();
    put_number(at, static_cast<std::uint32_t>(one - ones.data()));
    put_number(at, static_cast<std::uint32_t>(other - others.data()) / 2);
    put_numbers(at, {ones.data(), one});
    put_numbers(at, {others.data(), other});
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
    std::size_t ones = 0;
    for (const std::uint16_t* at : places) ones += take_number(at);
    2 * ones > columns ? add_packed_row<false>(places, cells) : add_packed_row<true>(places, cells);
    cells.move_to(sums, kUnused);
  }
  return sums;
}

}  // namespace syntagma
