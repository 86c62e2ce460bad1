#include "syntagma/core/simd.hpp"

#include "api/checks.hpp"

namespace api {

SYNTAGMA_VECTORIZED float twice(float x) { return 2 * x; }

}  // namespace api
