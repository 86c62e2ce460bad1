#include "stages/vectors/row_scaling.hpp"

#include "syntagma/core/linalg.hpp"
#include "syntagma/stages/vectors/vectors.hpp"
#include "syntagma/vectors/finishing.hpp"

namespace syntagma {
namespace {

const Key<bool> kVectorUnitLength{
    "vectors.unit_length", true,
    "For pv and file: scale each vector to unit length. Centred vectors always have it."};

}  // namespace

RowScaling::RowScaling(Planner& planner)
    : center_(planner.get(kVectorCenter)),
      unit_length_(center_ || planner.get(kVectorUnitLength)) {}

void RowScaling::apply(MatrixView<float> rows, std::size_t fitted) const {
  if (unit_length_) normalize_rows(rows);
  if (center_) center_rows(rows, fitted);
}

}  // namespace syntagma
