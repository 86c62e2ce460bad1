// The most similar trees in files, spread over ranks. A stage's result has the matches, and trees
// are those of plan_trees_with_texts().
#pragma once

#include "stages/kernels/tree_files.hpp"
#include "syntagma/collections/search.hpp"

namespace syntagma {

/// The stage "nearest": each query's `count` best trees, by a stage of plan_kernel().
const Stage& plan_nearest(Planner& planner, const Stage& kernel, const Stage& queries,
                          const Stage& trees, std::size_t count);
/// The same stage for the `count` best pairs within `trees`.
const Stage& plan_similar_pairs(Planner& planner, const Stage& kernel, const Stage& trees,
                                std::size_t count, std::size_t min_nodes);

void write_matches(H5Writer& file, std::span<const TreeMatch> matches);
std::vector<TreeMatch> read_matches(const H5Reader& file);

}  // namespace syntagma
