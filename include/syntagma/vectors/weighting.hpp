// From co-occurrence counts to weights. Only positive weights are kept, so rows stay sparse.
#pragma once

#include <string>

#include "syntagma/vectors/sparse.hpp"

namespace syntagma {

/// With n a count, e = n(w) p(c) the count that chance predicts, and N the sum of all counts:
///   ttest  (n − e) / √(e N), which is (p(w,c) − p(w)p(c)) / √(p(w)p(c))
///   ppmi   log(n / e) − log(shift)
///   plmi   n times that
///   log    log(1 + n)
///   none   n
struct Weighting {
  std::string scheme = "ttest";
  double smoothing = 1;  ///< p(c) is proportional to the column's sum to this power
  double shift = 1;
  std::size_t keep = 0;  ///< the largest weights of a row, ties to the lower column; 0 keeps all
  bool normalize = true;
};

std::vector<std::string> weighting_schemes();
bool weighting_uses_smoothing(std::string_view scheme);
bool weighting_uses_shift(std::string_view scheme);

/// `column_sums` are those of the whole matrix, of which `counts` need not be a part. A column
/// whose sum is 0 gets no weight.
SparseWeights weigh(const SparseCounts& counts, std::span<const std::uint64_t> column_sums,
                    const Weighting& weighting);

}  // namespace syntagma
