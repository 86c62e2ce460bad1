// Draws from a fixed discrete distribution in constant time (Walker's alias method).
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "syntagma/core/random.hpp"

namespace syntagma {

class AliasTable {
 public:
  AliasTable() = default;
  /// The weights are not negative, and their sum is positive.
  explicit AliasTable(std::span<const double> weights);

  /// An index, with probability in proportion to its weight.
  std::uint32_t draw(Random& random) const {
    const auto index = static_cast<std::uint32_t>(random.below(cells_.size()));
    return random.uniform() < cells_[index].own_share ? index : cells_[index].alias;
  }

 private:
  struct Cell {
    float own_share = 1;
    std::uint32_t alias = 0;
  };
  std::vector<Cell> cells_;
};

}  // namespace syntagma
