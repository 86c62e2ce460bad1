// Writing zstd. InputStream reads it.
#pragma once

#include <string>
#include <string_view>

namespace syntagma {

/// `bytes` as the content of a .zst file, with a checksum.
std::string compress_zstd(std::string_view bytes);

/// `bytes` as zstd, compressed for speed and not for size.
std::string compress_quickly(std::string_view bytes);

}  // namespace syntagma
