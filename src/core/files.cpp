#include "syntagma/core/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <random>
#include <system_error>

#include "core/descriptor.hpp"
#include "syntagma/core/hash.hpp"

namespace syntagma {
namespace {

constexpr std::string_view kPendingSuffix = ".pending";

std::string unique_name() {
  thread_local std::uint64_t state = combine(std::random_device{}(), std::random_device{}());
  return to_hex(mix(++state));
}

}  // namespace

PendingFile::PendingFile(std::filesystem::path destination)
    : destination_(std::move(destination)),
      path_(destination_.parent_path() / ("." + unique_name() + std::string(kPendingSuffix))) {}

PendingFile::~PendingFile() { ::unlink(path_.c_str()); }

void PendingFile::replace() {
  Descriptor(path_, O_RDONLY).sync();
  std::filesystem::rename(path_, destination_);
}

void PendingFile::publish() {
  Descriptor(path_, O_RDONLY).sync();
  if (::link(path_.c_str(), destination_.c_str()) == 0 || errno == EEXIST) return;
  // Some file systems have no hard links. Rival writers write the same values, so either may win.
  std::filesystem::rename(path_, destination_);
}

bool PendingFile::is_pending(const std::filesystem::path& path) {
  return path.native().ends_with(kPendingSuffix);
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  PendingFile file(path);
  Descriptor(file.path(), O_WRONLY | O_CREAT | O_EXCL).write(bytes);
  file.replace();
}

std::string read_file(const std::filesystem::path& path) {
  const Descriptor file(path, O_RDONLY);
  std::string bytes;
  std::array<char, 16384> buffer;
  while (const std::size_t n = file.read(buffer, bytes.size())) bytes.append(buffer.data(), n);
  return bytes;
}

}  // namespace syntagma
