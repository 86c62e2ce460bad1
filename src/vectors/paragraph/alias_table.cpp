#include "syntagma/vectors/alias_table.hpp"

#include <numeric>

namespace syntagma {

AliasTable::AliasTable(std::span<const double> weights) : cells_(weights.size()) {
  const double mean =
      std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
  std::vector<double> share(weights.size());
  std::vector<std::uint32_t> light, heavy;
  for (std::uint32_t i = 0; i < weights.size(); ++i) {
    share[i] = weights[i] / mean;
    (share[i] < 1 ? light : heavy).push_back(i);
  }
  // Each light cell is filled up from a heavy one, which may then be light itself.
  while (!light.empty() && !heavy.empty()) {
    const std::uint32_t taker = light.back(), giver = heavy.back();
    light.pop_back();
    cells_[taker] = {static_cast<float>(share[taker]), giver};
    share[giver] -= 1 - share[taker];
    if (share[giver] < 1) {
      heavy.pop_back();
      light.push_back(giver);
    }
  }
}

}  // namespace syntagma
