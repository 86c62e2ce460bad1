// The stage "svd": counts and weighs a matrix in blocks of rows, finds its leading singular
// vectors, and projects each block on them.
#pragma once

#include "stages/vectors/counts/contexts.hpp"
#include "syntagma/vectors/weighting.hpp"

namespace syntagma {

class SvdStage : public Stage {
 public:
  static constexpr std::string_view kName = "svd";
  static constexpr int kVersion = 2;

  SvdStage(Planner& planner, const ContextStage& contexts);

  std::size_t rounds() const override;
  Lifetime lifetime(std::size_t round) const override;
  std::vector<Task> plan(std::size_t round) const override;
  void run(const Task& task, H5Writer& part) const override;
  Estimate estimate() const override;

  std::size_t dimensions() const { return dimensions_; }

  /// Rows of another index with the same columns, weighed and projected as this matrix's were.
  /// This stage must be finished.
  Matrix fold_in(const Artifact& contexts, const Task& block) const;

 private:
  SparseWeights weighted_rows(const Artifact& contexts, const Task& block) const;
  Matrix project(const SparseWeights& rows) const;
  void factorize(H5Writer& part) const;

  const ContextStage& contexts_;
  Weighting weighting_;
  std::size_t dimensions_, seed_;
};

/// What the count vectors of words and of triples share: they turn rows of UΣ into unit vectors.
class CountSpaceStage : public Stage {
 public:
  CountSpaceStage(Planner& planner, const ContextStage& contexts);

 protected:
  /// The SVD's own rows, and after them those that this stage's tasks folded in.
  Matrix finished_rows(std::size_t rows) const;

  const SvdStage& svd_;

 private:
  double exponent_;
  bool center_;
};

}  // namespace syntagma
