#include "syntagma/core/hash.hpp"

#include <fmt/core.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/descriptor.hpp"

namespace syntagma {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t hash_file(const std::filesystem::path& path, std::uint64_t offset) {
  const Descriptor file(path, O_RDONLY);
  XXH3_state_t state{};
  XXH3_64bits_reset(&state);
  file.read_blocks(offset, [&](std::string_view block) {
    XXH3_64bits_update(&state, block.data(), block.size());
  });
  return XXH3_64bits_digest(&state);
}

std::string to_hex(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

}  // namespace syntagma
