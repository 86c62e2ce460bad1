// For code that calls BLAS itself, and not through linalg.hpp.
#pragma once

namespace syntagma {

/// Call it before a product. The first call in a process readies BLAS's working memory.
void prepare_blas();

}  // namespace syntagma
