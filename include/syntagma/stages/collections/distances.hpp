// Edit distances between stored trees, spread over ranks.
#pragma once

#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/syntax/edit_distance.hpp"

namespace syntagma {

/// The stage "distances": from each of `rows` to each of `columns`, which are stages of
/// plan_tree_files(), a tile to a task.
const Stage& plan_distances(Planner& planner, const Stage& rows, const Stage& columns,
                            const EditCosts& costs);

/// Writes a finished stage as /distances, with the trees' ids.
void export_distances(const Artifact& distances, const std::filesystem::path& output);

}  // namespace syntagma
