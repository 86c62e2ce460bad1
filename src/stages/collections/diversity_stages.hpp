// What the two stages of diversity share.
#pragma once

#include "collections/tally.hpp"
#include "stages/collections/feature_blocks.hpp"
#include "syntagma/stages/collections/diversity.hpp"

namespace syntagma {

/// As a stage's argument.
struct DiversityRequest {
  std::vector<FileCollection> collections;
  DiversitySettings settings;

  std::uint64_t digest() const;

  /// `lengths` gives those of the trees of a file, by its number among all. It is kept on this
  /// rank.
  using Lengths = std::function<std::vector<std::uint32_t>(std::size_t file)>;
  std::shared_ptr<const Sample> sample(const Artifact& stage, const Lengths& lengths) const;
  /// About the bytes of a sample of so many trees, with `tallies` of it.
  double sample_bytes(double trees, double tallies) const;
};

const Stage& plan_sparse_diversity(Planner& planner, const DiversityRequest& request,
                                   const FeatureBlocksStage& blocks);
/// `words` may be null.
const Stage& plan_dense_diversity(Planner& planner, const DiversityRequest& request,
                                  const Stage& trees, const Stage* words);

void write_diversity(H5Writer& result, const DiversityReport& report);

}  // namespace syntagma
