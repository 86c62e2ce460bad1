// Writing files so that a reader sees all of one or none of it.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace syntagma {

/// A file being written under a unique name beside its destination. Unless it is published, it is
/// removed. A destination that is a link stands for its target; one that is a stream (see below)
/// gets a copy of the finished file. Failures throw std::system_error with the path.
class PendingFile {
 public:
  explicit PendingFile(std::filesystem::path destination);
  ~PendingFile();
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;

  /// Where to write.
  const std::filesystem::path& path() const { return path_; }

  /// Makes the file, empty and no more readable than its destination, and returns path().
  const std::filesystem::path& create() const;

  /// Syncs the file and renames it over the destination, whose mode and owner it takes.
  void replace();

  /// Syncs the file and links it into place, unless another writer was first.
  void publish();

  /// Whether `path` is such a file, as a killed writer leaves behind.
  static bool is_pending(const std::filesystem::path& path);

 private:
  bool streamed_;
  std::filesystem::path destination_, path_;
};

/// Whether `path` can be written but not replaced: "-" for standard output, a pipe or a device.
bool is_stream(const std::filesystem::path& path);

/// Writes text that `fill` makes piece by piece. A stream gets each piece at once; a file is
/// replaced in one step at the end.
using TextSink = std::function<void(std::string_view)>;
void write_text(const std::filesystem::path& path,
                const std::function<void(const TextSink&)>& fill);

/// Replaces a file in one step.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// The bytes of one of the program's own files. Users' files go through the formats layer.
std::string read_file(const std::filesystem::path& path);

}  // namespace syntagma
