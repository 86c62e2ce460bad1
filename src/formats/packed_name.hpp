#pragma once

#include <algorithm>
#include <filesystem>

namespace syntagma {

/// Whether its extension is that of a compressed file. Readers go by the content instead.
inline bool has_packed_name(const std::filesystem::path& file) {
  constexpr const char* kExtensions[] = {".gz", ".zst", ".xz", ".bz2", ".zip"};
  return std::ranges::count(kExtensions, file.extension().native()) > 0;
}

}  // namespace syntagma
