#pragma once

#include <cstdint>
#include <span>

#include "syntagma/core/matrix.hpp"

namespace syntagma {

/// A copy of the given rows, in the given order.
Matrix gather_rows(MatrixView<const float> from, std::span<const std::uint32_t> rows);

}  // namespace syntagma
