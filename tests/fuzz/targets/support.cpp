#include <fstream>
#include <stdexcept>

#include "fuzz/fuzz.hpp"
#include "syntagma/process/process.hpp"

namespace syntagma::fuzz {

void run(void (*target)(std::string_view), std::string_view bytes) {
  const WarningScope quiet([](const std::string&) {});
  target(bytes);
}

void require(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(std::string("it is not true that ") + invariant);
}

// Not by write_file(), which would wait for the disk.
std::filesystem::path saved(std::string_view name, std::string_view bytes) {
  static const TemporaryFolder folder;
  std::filesystem::path path = folder / std::string(name);
  std::filesystem::remove(path);
  require((std::ofstream(path, std::ios::binary) << bytes).flush().good(), "a file can be written");
  return path;
}

std::pair<std::string_view, std::string_view> halves(std::string_view bytes) {
  constexpr std::string_view kDivider = "\n====\n";
  const std::size_t at = bytes.find(kDivider);
  if (at == std::string_view::npos) return {bytes, {}};
  return {bytes.substr(0, at + 1), bytes.substr(at + kDivider.size())};
}

}  // namespace syntagma::fuzz
