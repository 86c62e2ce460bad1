// HDF5 files that carry their own checksum, in a 512-byte header that HDF5 readers skip.
#pragma once

#include <stdexcept>

#include "syntagma/store/h5.hpp"

namespace syntagma {

/// The version of every format that the store writes.
inline constexpr int kFormatVersion = 1;

/// A stored file is missing, cut short or altered.
class DamagedFile : public std::runtime_error {
 public:
  explicit DamagedFile(const std::filesystem::path& path);
  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// Throws InputError, naming the file, if `version` is newer than this program.
void require_known_format(const std::filesystem::path& file, std::int64_t version);

/// Closes a file made with a header of kSealBytes, and writes its checksum there.
inline constexpr std::size_t kSealBytes = 512;
void seal(H5Writer& file);

bool has_seal(const std::filesystem::path& path);

/// Checks a file against its checksum, once in each process. Throws DamagedFile, or InputError for
/// a newer format.
void verify_seal(const std::filesystem::path& path);

}  // namespace syntagma
