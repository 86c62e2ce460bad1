#include "syntagma/store/sealed.hpp"

#include <fmt/core.h>

#include <array>
#include <cstdlib>
#include <mutex>
#include <unordered_set>

#include "core/descriptor.hpp"
#include "core/shared_folder.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/hash.hpp"

namespace syntagma {
namespace {

constexpr std::string_view kSealStart = "syntagma ";

std::string header_of(const std::filesystem::path& path) {
  std::array<char, kSealBytes + 1> header{};
  Descriptor(path, O_RDONLY).read({header.data(), kSealBytes}, 0);
  return header.data();
}

std::string seal_of(const std::filesystem::path& path) {
  return fmt::format("{}{} xxh3 {}\n", kSealStart, kFormatVersion,
                     to_hex(hash_file(path, kSealBytes)));
}

void check_seal_once(const std::filesystem::path& path) {
  const auto status = status_now(path);
  if (!status) throw DamagedFile(path);
  std::uint64_t identity = hash_bytes(path.native(), status->st_ino);
  for (const std::int64_t fact :
       {status->st_size, status->st_ctim.tv_sec, status->st_ctim.tv_nsec}) {
    identity = combine(identity, static_cast<std::uint64_t>(fact));
  }
  static std::mutex mutex;
  static std::unordered_set<std::uint64_t> verified;
  const std::scoped_lock lock(mutex);
  if (verified.contains(identity)) return;

  const std::string written = header_of(path);
  if (written.starts_with(kSealStart)) {
    require_known_format(path, std::strtol(written.c_str() + kSealStart.size(), nullptr, 10));
  }
  if (written != seal_of(path)) throw DamagedFile(path);
  verified.insert(identity);
}

}  // namespace

DamagedFile::DamagedFile(const std::filesystem::path& path)
    : std::runtime_error(path.native() + " is missing or damaged; run its job again to rebuild it"),
      path_(path) {}

void require_known_format(const std::filesystem::path& file, std::int64_t version) {
  if (version <= kFormatVersion) return;
  throw InputError({file},
                   fmt::format("has format version {}, and this syntagma reads up to {}", version,
                               kFormatVersion),
                   "use the newer syntagma that wrote it");
}

void seal(H5Writer& file) {
  file.close();
  Descriptor(file.path(), O_WRONLY).write(seal_of(file.path()));
}

bool has_seal(const std::filesystem::path& path) { return header_of(path).starts_with(kSealStart); }

void verify_seal(const std::filesystem::path& path) {
  retry_if_stale([&] { check_seal_once(path); });
}

}  // namespace syntagma
