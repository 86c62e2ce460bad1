#include "syntagma/core/files.hpp"

#include <sys/stat.h>

#include <cstdio>
#include <optional>
#include <random>

#include "core/descriptor.hpp"
#include "core/shared_folder.hpp"
#include "syntagma/core/hash.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPendingSuffix = ".pending";
constexpr std::size_t kUniqueDigits = 16, kBlockBytes = 1 << 16;

std::string pending_name() {
  thread_local std::uint64_t state = combine(std::random_device{}(), std::random_device{}());
  return "." + to_hex(mix(++state)) + std::string(kPendingSuffix);
}

/// The file that `path` leads to, which need not exist. Empty for a link under /proc, where
/// /dev/stdout leads: that stands for an open descriptor, whatever is behind it.
std::optional<fs::path> link_target(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code absent;
  for (int links = 0; fs::is_symlink(path, absent); ++links) {
    if (links == kMostLinks) throw std::system_error(ELOOP, std::generic_category(), path);
    const fs::path folder = fs::canonical(fs::absolute(path).parent_path());
    if (folder.native().starts_with("/proc/")) return std::nullopt;
    path = folder / fs::read_symlink(path);
  }
  return path;
}

Descriptor open_stream(const fs::path& path) {
  std::fflush(stdout);
  return path == "-" ? Descriptor::standard_output() : Descriptor(path, O_WRONLY | O_APPEND);
}

void write_buffered(const Descriptor& file, const std::function<void(const TextSink&)>& fill) {
  std::string buffer;
  fill([&](std::string_view piece) {
    if (buffer.size() + piece.size() < kBlockBytes) return void(buffer += piece);
    file.write(buffer);
    file.write(piece);
    buffer.clear();
  });
  file.write(buffer);
}

}  // namespace

bool is_stream(const fs::path& path) {
  std::error_code absent;
  return path == "-" || fs::is_other(path, absent) || !link_target(path);
}

PendingFile::PendingFile(fs::path destination)
    : streamed_(is_stream(destination)),
      destination_(streamed_ ? destination : *link_target(destination)),
      path_((streamed_ ? fs::temp_directory_path() : destination_.parent_path()) / pending_name()) {
}

PendingFile::~PendingFile() { ::unlink(path_.c_str()); }

const fs::path& PendingFile::create() const {
  const bool owner_only = streamed_ || fs::exists(destination_);
  const Descriptor made(path_, O_WRONLY | O_CREAT | O_EXCL, owner_only ? 0600 : 0666);
  return path_;
}

void PendingFile::replace() {
  if (streamed_) {
    const Descriptor stream = open_stream(destination_);
    return Descriptor(path_, O_RDONLY).read_blocks(0, [&](std::string_view block) {
      stream.write(block);
    });
  }
  Descriptor(path_, O_RDONLY).sync();
  if (struct stat old{}; ::stat(destination_.c_str(), &old) == 0) {
    // Only root may give a file away, and some file systems have neither owners nor modes.
    if (::chown(path_.c_str(), old.st_uid, old.st_gid) != 0)
      std::ignore = ::chown(path_.c_str(), static_cast<uid_t>(-1), old.st_gid);
    ::chmod(path_.c_str(), old.st_mode & 0777);
  }
  fs::rename(path_, destination_);
}

void PendingFile::publish() {
  Descriptor(path_, O_RDONLY).sync();
  if (::link(path_.c_str(), destination_.c_str()) == 0 || errno == EEXIST) return;
  // Some file systems have no hard links. Rival writers write the same values, so either may win.
  fs::rename(path_, destination_);
}

bool PendingFile::is_pending(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') &&
         name.find_first_not_of("0123456789abcdef", 1) == 1 + kUniqueDigits &&
         name.substr(1 + kUniqueDigits) == kPendingSuffix;
}

void write_text(const fs::path& path, const std::function<void(const TextSink&)>& fill) {
  if (is_stream(path)) return write_buffered(open_stream(path), fill);
  PendingFile file(path);
  write_buffered(Descriptor(file.create(), O_WRONLY), fill);
  file.replace();
}

void write_file(const fs::path& path, std::string_view bytes) {
  retry_if_stale([&] { write_text(path, [&](const TextSink& write) { write(bytes); }); });
}

std::string read_file(const fs::path& path) {
  std::string bytes;
  retry_if_stale([&] {
    bytes.clear();
    Descriptor(path, O_RDONLY).read_blocks(0, [&](std::string_view block) { bytes += block; });
  });
  return bytes;
}

}  // namespace syntagma
