#pragma once

#include <string>
#include <string_view>

namespace syntagma {

/// `bytes` as the content of a .zst file, with a checksum.
std::string compress_zstd(std::string_view bytes);

}  // namespace syntagma
