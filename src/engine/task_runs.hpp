#pragma once

#include "syntagma/engine/stage.hpp"

namespace syntagma {

/// Tasks with args = {first, end}. Each takes the next items until their `costs` are `enough`.
inline std::vector<Task> runs_of(std::span<const double> costs, double enough) {
  std::vector<Task> tasks;
  for (std::size_t i = 0; i < costs.size(); ++i) {
    if (tasks.empty() || tasks.back().cost >= enough) tasks.push_back({0, {i, i}});
    tasks.back().cost += costs[i];
    ++tasks.back().args[1];
  }
  return tasks;
}

}  // namespace syntagma
