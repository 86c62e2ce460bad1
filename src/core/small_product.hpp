// Products whose right factor fits the cache, in AVX-512. BLAS first copies both factors, which for
// a verb's matrices or a thin panel takes a fifth of its time or more; this reads them in place.
#pragma once

#include "syntagma/core/linalg.hpp"

namespace syntagma {

/// As multiply_into(), for shapes that agree. Returns false, and does nothing, unless the shapes
/// and this CPU suit it.
bool multiply_if_small(MatrixView<float> c, MatrixView<const float> a, MatrixView<const float> b,
                       Transpose transpose, float alpha, float beta);

}  // namespace syntagma
