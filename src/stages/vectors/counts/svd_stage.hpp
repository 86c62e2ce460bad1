// The stage "svd": counts and weighs a matrix in blocks of rows, finds its leading singular
// vectors, and projects each block on them.
#pragma once

#include "syntagma/engine/planner.hpp"
#include "syntagma/vectors/weighting.hpp"

namespace syntagma {

class SvdStage : public Stage {
 public:
  static constexpr std::string_view kName = "svd";
  static constexpr int kVersion = 2;

  /// `contexts` is one of the stages in context_stages.hpp.
  SvdStage(Planner& planner, const Stage& contexts);

  std::size_t rounds() const override;
  Lifetime lifetime(std::size_t round) const override;
  std::vector<Task> plan(std::size_t round) const override;
  void run(const Task& task, H5Writer& part) const override;
  Estimate estimate() const override;

  std::size_t dimensions() const { return dimensions_; }

  // These need the finished stage.

  std::vector<double> singular_values() const;
  /// Appends the rows of UΣ.
  void append_rows(std::vector<float>& values) const;
  /// Rows of another index with the same columns, weighed and projected as this matrix's were.
  Matrix fold_in(const Artifact& contexts, const Task& block) const;

 private:
  SparseWeights weighted_rows(const Artifact& contexts, const Task& block) const;
  Matrix project(const SparseWeights& rows) const;
  void factorize(H5Writer& part) const;

  const Stage& contexts_;
  Weighting weighting_;
  std::size_t dimensions_, seed_;
};

}  // namespace syntagma
