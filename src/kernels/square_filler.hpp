// A Gram matrix for a host with threads and memory of its own, such as Python.
#pragma once

#include <functional>

#include "syntagma/core/matrix.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// Calls `task` with each number below `count`, on any threads.
using TaskRunner =
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)>;

/// A kernel that prepares each tree once for all tasks, where tiles would each do so again.
class SquareFiller {
 public:
  virtual ~SquareFiller() = default;

  /// Writes gram(trees, trees). All the work is in tasks: most of it in one call of `run_main`,
  /// and the rest in calls of `run`. False if doubles might overflow, and gram() must serve.
  virtual bool fill_square(Trees trees, MatrixView<double> square, const TaskRunner& run,
                           const TaskRunner& run_main) const = 0;
};

}  // namespace syntagma
