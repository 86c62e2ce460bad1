// The steps that the scheduler hands out, and how a rank carries them out.
#pragma once

#include "syntagma/engine/execute.hpp"

namespace syntagma {

enum Step : std::uint32_t {
  /// Plans the first round, from `round` on, that has tasks left, and answers with their items. If
  /// there is none, finishes the stage and answers with no items.
  kAdvance,
  kTask,      ///< runs task `index` of `round`
  kDiscard,   ///< removes a model that is not kept
  kClear,     ///< removes what a stage made from a faulty input; once mended, that has another key
  kSnapshot,  ///< calls ExecuteOptions::snapshot
};

void carry_out(const Graph& graph, const ExecuteOptions& options, Outcome& outcome);

}  // namespace syntagma
