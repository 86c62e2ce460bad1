// Stable hashes (XXH3): the same on every machine and in every release.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace syntagma {

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

/// The hash of a file's content from `offset` on. Throws std::system_error if it cannot be read.
std::uint64_t hash_file(const std::filesystem::path& path, std::uint64_t offset = 0);

/// Scrambles a word so that each bit depends on all the others (SplitMix64's finaliser).
constexpr std::uint64_t mix(std::uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31);
}

/// Extends a hash by a value; the order of the values matters.
constexpr std::uint64_t combine(std::uint64_t hash, std::uint64_t value) {
  return mix(mix(hash + 0x9e3779b97f4a7c15ULL) + value);
}

/// Sixteen hexadecimal digits.
std::string to_hex(std::uint64_t hash);

}  // namespace syntagma
