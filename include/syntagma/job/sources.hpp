// The user's files, known by their content.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>

#include "syntagma/core/error.hpp"
#include "syntagma/job/key.hpp"

namespace syntagma {

struct Source {
  std::filesystem::path path;
  std::uint64_t bytes = 0;
  std::uint64_t content = 0;  ///< a hash

  std::uint64_t digest() const { return content; }
};

/// The files of one key: each pattern's matches in sorted order, the patterns in the job's order.
struct Sources {
  std::vector<Source> files;
  std::uint64_t bytes = 0;
  std::uint64_t content = 0;

  std::uint64_t digest() const { return content; }
};

/// Replaces ~, $NAME and ${NAME} ("$$" is a dollar sign), and makes the path absolute from `base`.
/// Throws InputError for a variable that is not set.
std::string resolve_path(std::string_view text, const std::filesystem::path& base,
                         const Location& where);

/// The files that a name or glob stands for, sorted; none if nothing matches. Beside X, a
/// match such as X.gz is left out with a warning.
std::vector<std::filesystem::path> match_files(const std::string& pattern);

/// A hash of what any write to a file changes: its size, its inode, and the times of its content
/// and of its status. No ordinary tool can set the last one back. 0 if the file is missing.
std::uint64_t file_stamp(const std::filesystem::path& path);

/// The error for a file that no longer has the content that a job was planned with.
InputError changed_file(const std::filesystem::path& path);

/// Hashes each file once, and from then on knows it by its stamp.
class SourceIndex {
 public:
  /// Both throw InputError, at `where`, for what is missing or is not a regular file.
  const Source& file(const std::filesystem::path& path, const Location& where);
  const Sources& files(const Paths& paths, const Location& where);

  /// The file at `path`, or for a pipe or "-" a copy of its content, which is made in `folder`.
  /// An index that has learnt of the copy does not read the pipe.
  const Source& file_or_pipe(const std::filesystem::path& path,
                             const std::filesystem::path& folder);
  /// A message with the user's name for each pipe in place of its copy's.
  std::string naming_pipes(std::string message) const;

  /// The source's present stamp. Throws changed_file() if its content has changed.
  std::uint64_t confirm(const Source& source) const;
  /// Throws changed_file() for any file that was written to since it was hashed.
  void confirm_untouched() const;

  /// What is known, as text that learn() takes, in another process or a later one.
  std::string known() const;
  void learn(std::string_view known);
  /// The same for the copies of pipes, which only the other ranks of this launch may learn.
  std::vector<std::string> pipes() const;
  void learn_pipes(std::span<const std::string> pipes);
  /// Whether a file had to be read.
  bool changed() const { return changed_; }

 private:
  /// Empty if the file was written to while it was read.
  std::optional<std::uint64_t> content_of(const std::filesystem::path& path,
                                          std::uint64_t stamp) const;

  std::map<std::string, Source> files_;
  std::map<std::string, std::uint64_t> first_stamps_;
  std::map<std::vector<std::string>, Sources> sets_;
  std::map<std::string, std::string> copies_;                // by the name of their pipe
  mutable std::map<std::uint64_t, std::uint64_t> contents_;  // by stamp
  bool changed_ = false;
};

}  // namespace syntagma
