// Runs the library as a guest of Python.
#pragma once

#include <functional>

#include "python/bindings.hpp"

namespace syntagma::python {

struct Work {
  std::size_t threads = 1;
  std::optional<nb::callable> progress;  ///< gets the tasks that are done, and their number

  /// Runs the tasks without the GIL, each with one BLAS thread, and in order of their numbers.
  /// Ctrl-C stops them at an interruption_point(). If tasks throw, the earliest one's exception is
  /// thrown here. The library's warnings become Python's.
  void run(std::size_t tasks, const std::function<void(std::size_t task)>& task) const;
};

/// The result of one such task.
template <class Task>
auto computed(const Task& task) {
  std::optional<decltype(task())> result;
  Work().run(1, [&](std::size_t) { result.emplace(task()); });
  return std::move(*result);
}

/// The result of `make`, whose InputError gets the name of an item, as in "trees[3]".
auto naming(std::string_view list, std::size_t item, const auto& make) {
  try {
    return make();
  } catch (const InputError& error) {
    throw InputError({fmt::format("{}[{}]", list, item)}, error.what(), "");
  }
}

/// Where each block of trees begins, and then their number. A block has at most `most_trees`, and
/// about `nodes` nodes. Blocks depend on the trees alone, so any number of threads gives the same
/// bits.
std::vector<std::size_t> cut_into_blocks(Trees trees, std::size_t most_trees, std::size_t nodes);

}  // namespace syntagma::python
