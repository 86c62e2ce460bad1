// The bytes of a user's file or pipe, decompressed.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace syntagma {

/// Some of the stored bytes of a file; by default all.
struct ByteRange {
  std::uint64_t offset = 0;
  std::uint64_t length = UINT64_MAX;
  std::string_view copy;  ///< if not empty, this is read and the file is not opened
};

/// Reads plain, gzip, zstd, xz or bzip2 data, or a zip archive of one file, told apart by their
/// first bytes; compressed files may have been joined. The path "-" is standard input. Throws
/// InputError for a missing file, a folder, another archive, and data that is damaged or cut short.
class InputStream {
 public:
  explicit InputStream(const std::filesystem::path& path, ByteRange range = {});
  ~InputStream();
  InputStream(InputStream&&) noexcept;

  /// The next `count` bytes, or all that are left, without moving on; valid until the next call.
  std::string_view peek(std::size_t count);
  /// Moves past bytes that peek() has shown.
  void skip(std::size_t count) { taken_ += count; }

  /// Fills `buffer`, or as much of it as the data allows; returns the number of bytes.
  std::size_t read(std::span<char> buffer);

  bool compressed() const;
  /// In a zip archive, the name of the file that is read.
  const std::string& name_in_archive() const;

 private:
  class State;
  std::unique_ptr<State> state_;
  std::string ahead_;      ///< read for peek()
  std::size_t taken_ = 0;  ///< of those
};

}  // namespace syntagma
