#include "stages/vectors/paragraph/averaging.hpp"

#include <cmath>

#include "store/slices.hpp"
#include "syntagma/core/error.hpp"

namespace syntagma {
namespace {

/// What a replica has written of a row.
enum RowState : std::uint8_t { kRowLeftOut, kRowTouched, kRowUntouched };

}  // namespace

ReplicaExchange::ReplicaExchange(Artifact artifact, std::size_t rows, std::size_t dimensions,
                                 std::size_t slice_numbers)
    : artifact_(std::move(artifact)),
      rows_(rows),
      dimensions_(dimensions),
      height_(slice_numbers / dimensions + 1) {}

void ReplicaExchange::write_replica(H5Writer& part, const PvWeights& weights, bool whole) const {
  std::vector<std::uint8_t> states;
  for (const std::uint8_t touched : weights.touched())
    states.push_back(touched != 0 ? kRowTouched : whole ? kRowUntouched : kRowLeftOut);
  const auto left_out = static_cast<std::size_t>(std::ranges::count(states, kRowLeftOut));
  SliceWriter<float> rows(part, "rows", (rows_ - left_out) * dimensions_);
  std::vector<std::size_t> starts{0};
  std::vector<float> values;
  for (std::size_t slice = 0; slice < slices(); ++slice) {
    values.clear();
    for (std::size_t r = first_row(slice); r < first_row(slice + 1); ++r) {
      if (states[r] == kRowLeftOut) continue;
      const auto row = weights.matrix().row(r);
      // Training keeps weights near 1, and a NaN fails the comparison too.
      if (!(std::abs(row[0]) < 1e6F))
        throw InputError("paragraph vectors diverged", "lower vectors.rate");
      values.insert(values.end(), row.begin(), row.end());
    }
    rows.add(values);
    starts.push_back(first_row(slice + 1));
  }
  rows.finish();
  write_slices<std::uint8_t>(part, "states", states, starts);
}

void ReplicaExchange::write_average(H5Writer& part, std::size_t round, std::size_t replicas,
                                    std::size_t slice) const {
  Matrix average = round > 0 ? read_average(round - 1, slice)
                             : Matrix(first_row(slice + 1) - first_row(slice), dimensions_);
  ReplicaAverage mean(average);
  for (std::size_t replica = 0; replica < replicas; ++replica) {
    const SlicedPart trained(artifact_, {round, replica});
    const auto states = trained.read<std::uint8_t>("states", slice);
    const auto values = trained.read<float>("rows", slice);
    const float* row = values.data();
    for (std::size_t r = 0; r < states.size(); ++r) {
      if (states[r] == kRowLeftOut) continue;
      const std::uint8_t touched = states[r] == kRowTouched ? 1 : 0;
      mean.add(r, {row, 1, dimensions_, dimensions_}, {&touched, 1});
      row += dimensions_;
    }
  }
  write_slice(part, "average", average.values());
}

Matrix ReplicaExchange::read_average(std::size_t round, std::size_t slice) const {
  return {first_row(slice + 1) - first_row(slice), dimensions_,
          SlicedPart(artifact_, {round, slice}).read<float>("average")};
}

}  // namespace syntagma
