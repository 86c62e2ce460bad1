// The stage "svd": sums and weighs a matrix of counts in blocks of rows, finds its leading singular
// vectors, and projects each block on them.
#pragma once

#include "stages/vectors/counts/contexts.hpp"
#include "stages/vectors/counts/svd_rounds.hpp"
#include "syntagma/vectors/weighting.hpp"

namespace syntagma {

class SvdStage : public Stage {
 public:
  static constexpr std::string_view kName = "svd";
  static constexpr int kVersion = 3;

  SvdStage(Planner& planner, const ContextStage& contexts);

  std::size_t rounds() const override;
  Lifetime lifetime(std::size_t round) const override;
  std::vector<Task> plan(std::size_t round) const override;
  void run(const Task& task, H5Writer& part) const override;
  void finish(H5Writer& result) const override;
  Estimate estimate() const override;

  std::size_t dimensions() const { return dimensions_; }
  double expected_columns() const;

  /// Rows of other counts with the same columns, weighed and projected as this matrix's were.
  /// This stage must be finished.
  Matrix fold_in(const Artifact& contexts, const Task& block) const;

 private:
  SparseWeights weighted_rows(const Artifact& contexts, const Task& block) const;
  Matrix project(const SparseWeights& rows, std::size_t round) const;
  SvdRounds factoring() const;

  const ContextStage& contexts_;
  Weighting weighting_;
  std::size_t dimensions_, seed_;
};

/// Turns stored rows of UΣ into unit vectors.
struct CountRows {
  Artifact svd;
  Artifact folded;  ///< whose parts have more rows, from SvdStage::fold_in()
  double exponent;
  bool center;

  /// The SVD's own rows, not yet centred.
  void for_each_fitted_block(const std::function<void(const Matrix&)>& take) const;
  /// Those and then the folded ones, which together are so many.
  Matrix all(std::size_t rows) const;

 private:
  void for_each_block(const Artifact& source, std::size_t round,
                      const std::function<void(const Matrix&)>& take) const;
};

/// What the count vectors of words and of triples share.
class CountSpaceStage : public Stage {
 public:
  CountSpaceStage(Planner& planner, const ContextStage& contexts);

 protected:
  CountRows rows() const { return {svd_.artifact(), artifact(), exponent_, center_}; }

  const SvdStage& svd_;
  double exponent_;
  bool center_;
};

/// The space of a stage "model-vectors" that has left its rows in its parts.
Space assemble_model_words(const Artifact& stage);

}  // namespace syntagma
