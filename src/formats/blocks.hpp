#pragma once

#include <cstddef>

namespace syntagma {

/// How much the readers take at a time. Under the fuzzers it is tiny, so that short inputs cross
/// the boundaries between blocks.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr std::size_t kReadBlockBytes = 96;
#else
inline constexpr std::size_t kReadBlockBytes = 1 << 17;
#endif

}  // namespace syntagma
