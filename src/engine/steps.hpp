// The orders that the scheduler gives, and how a rank carries them out.
#pragma once

#include "syntagma/engine/execute.hpp"

namespace syntagma {

enum Step : std::uint32_t {
  /// Plans the first round, from `round` on, that has tasks left, and answers with their orders.
  /// If there is none, finishes the stage and answers with no orders. `args` are the stage's
  /// microseconds, imbalance in millionths and peak bytes so far, and `notes` its warnings.
  kAdvance,
  /// Runs task `index` of `round`. The task's own `args` are followed by the number of tasks in the
  /// round and the number of rounds.
  kTask,
  kDiscard,   ///< removes a model that is not kept, or what a stage wrote before it met bad input
  kSnapshot,  ///< calls ExecuteOptions::snapshot
};

void carry_out(const Graph& graph, const ExecuteOptions& options, Outcome& outcome);

}  // namespace syntagma
