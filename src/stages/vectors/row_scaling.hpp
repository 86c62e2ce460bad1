// The last step for vectors that were trained or read from a file. Count vectors have unit length,
// so by default these get it too, and a model's settings mean the same with every method.
#pragma once

#include "syntagma/core/matrix.hpp"
#include "syntagma/engine/planner.hpp"

namespace syntagma {

inline constexpr const char* kOwnMeanWarning =
    "vectors.center subtracts the mean of the benchmarks' own words, so each score depends on the "
    "job's other benchmarks; set corpus.files to take the mean of its frequent words";

class RowScaling {
 public:
  explicit RowScaling(Planner& planner);

  /// Centring takes its mean from the first `fitted` rows.
  void apply(MatrixView<float> rows, std::size_t fitted) const;

 private:
  bool center_, unit_length_;
};

}  // namespace syntagma
