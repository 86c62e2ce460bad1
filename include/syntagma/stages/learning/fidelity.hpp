// How closely a distributed kernel, or Nystrom features, follow the exact kernel (Ferrone and
// Zanzotto 2014, table 1).
#pragma once

#include "syntagma/engine/planner.hpp"

namespace syntagma {

/// The stage "fidelity", for Planner::report: Spearman's correlation between the two kernels, both
/// normalized, on `pairs` random pairs of different trees of the source `trees`. `words` and
/// `training` are as in plan_kernel(). Throws InputError if the run's kernel is exact.
const Stage& plan_fidelity(Planner& planner, const std::string& benchmark, const Stage& trees,
                           std::size_t pairs, const Stage* words, const Stage* training);

}  // namespace syntagma
