// The last steps of making a space. A zero row stands for no vector, and stays zero.
#pragma once

#include "syntagma/core/space.hpp"

namespace syntagma {

/// Turns rows of UΣ into rows of UΣ^exponent.
void apply_exponent(MatrixView<float> rows, std::span<const double> singular_values,
                    double exponent);

/// Subtracts from each row the mean of the first `fitted` rows, then scales it to unit length.
/// Later rows thus do not change earlier ones.
void center_rows(MatrixView<float> rows, std::size_t fitted);

/// For each label of either space, its two vectors end to end, at lengths √(1 − weight) and
/// √weight: a cosine is then the weighted mean of the two cosines. A label that one space lacks has
/// zeros there. Rows have unit length.
Space join_spaces(const Space& first, const Space& second, double weight);

}  // namespace syntagma
