// Writing files so that a reader sees all of one or none of it.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace syntagma {

/// A file being written under a unique name beside its destination. Unless it is published, it is
/// removed. Failures throw std::system_error with the path.
class PendingFile {
 public:
  explicit PendingFile(std::filesystem::path destination);
  ~PendingFile();
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  /// Where to write.
  const std::filesystem::path& path() const { return path_; }

  /// Syncs the file and renames it over the destination.
  void replace();

  /// Syncs the file and links it into place, unless another writer was first.
  void publish();

  /// Whether `path` is such a file, as a killed writer leaves behind.
  static bool is_pending(const std::filesystem::path& path);

 private:
  std::filesystem::path destination_, path_;
};

/// Replaces a file in one step.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// The bytes of one of the program's own files. Users' files go through the formats layer.
std::string read_file(const std::filesystem::path& path);

}  // namespace syntagma
