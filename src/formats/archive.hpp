// zip, xz and bzip2 data, unpacked by libarchive as it arrives, so that it may come from a pipe.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

struct archive;

namespace syntagma {

/// Whether data that begins with `start` is zip, xz or bzip2.
bool is_archive(std::string_view start);

/// The files of a zip archive in turn; xz and bzip2 data is one file. Throws InputError, naming
/// `path`, for data that is damaged, cut short or encrypted.
class ArchiveReader {
 public:
  /// The data is `start` and then what `next_block` gives, until that is empty.
  ArchiveReader(std::string path, std::string_view start,
                std::function<std::string_view()> next_block);
  ArchiveReader(const ArchiveReader&) = delete;

  /// Moves to the next file and gives its name. Folders, and what macOS adds, are passed over.
  std::optional<std::string> next_file();

  /// Reads some of the file into `buffer`; returns the number of bytes, or 0 at the file's end.
  std::size_t read(std::span<char> buffer);

 private:
  [[noreturn]] void refuse(const char* fault) const;

  std::string path_;
  std::string_view start_;
  std::function<std::string_view()> next_block_;
  bool zip_;
  std::int64_t bytes_given_ = 0;
  std::exception_ptr read_error_;  ///< kept here, since it cannot be thrown through libarchive
  std::unique_ptr<archive, int (*)(archive*)> archive_;
};

}  // namespace syntagma
