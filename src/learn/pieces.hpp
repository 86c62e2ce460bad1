// A machine as pieces that can be trained apart: an SVM's pairs of classes, or a linear learner's
// classes. Joined, they are the very machine that one Trainer gives.
#pragma once

#include "syntagma/learn/learners.hpp"

namespace syntagma {

struct MachinePiece {
  Subset support;               ///< empty for a linear machine
  std::vector<double> weights;  ///< of each support vector, or of each feature and then the bias
  double offset = 0;
};

/// The examples of each class, in order.
std::vector<Subset> class_members(const Targets& targets);

using PieceTrainer = std::function<MachinePiece(std::size_t piece, const Targets&, const Subset&,
                                                const LearnerOptions&, std::uint64_t seed)>;

struct Splitting {
  /// For each piece, the classes whose examples it reads; none stands for all.
  std::vector<Subset> (*pieces)(const Targets& targets);
  /// From the rows of those `examples`; of a Gram matrix, only their columns too.
  PieceTrainer (*prepare)(Matrix rows, Subset examples);
  Machine (*join)(const Targets& targets, const Subset& subset,
                  std::span<const MachinePiece> pieces);
};

extern const Splitting kSvmSplitting, kLinearSplitting;

/// Some rows of a Gram matrix, from `first` on, as a block for each class of rows and class of
/// columns. Block a × classes + b is values[starts[that]] on, row by row.
struct ClassBlocks {
  std::vector<float> values;
  std::vector<std::size_t> starts{0};

  ClassBlocks(const Matrix& rows, std::size_t first, std::span<const Subset> members);
};

}  // namespace syntagma
