// Where the benchmarks find their input.
#pragma once

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace syntagma {

/// A file under $SYNTAGMA_DATA.
inline std::filesystem::path data_file(const std::string& name) {
  const char* data = std::getenv("SYNTAGMA_DATA");
  if (data == nullptr) throw std::runtime_error("set SYNTAGMA_DATA to the folder of real data");
  return std::filesystem::path(data) / name;
}

inline std::filesystem::path wikipedia_shard(int number) {
  return data_file(fmt::format("wikipedia/enwiki-{:03}.conllu.zst", number));
}

/// $SYNTAGMA_BENCH, through which the script in compare/ passes arrays to a benchmark and back.
inline std::optional<std::filesystem::path> exchange_folder() {
  const char* folder = std::getenv("SYNTAGMA_BENCH");
  if (folder == nullptr) return std::nullopt;
  return folder;
}

}  // namespace syntagma
