// The user's files, known by their content.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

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

/// The files that a name or glob stands for, sorted; none if nothing matches.
std::vector<std::filesystem::path> match_files(const std::string& pattern);

/// Hashes each file once, and from then on knows it by its size and time.
class SourceIndex {
 public:
  /// Both throw InputError, at `where`, for what is missing or is not a regular file.
  const Source& file(const std::filesystem::path& path, const Location& where);
  const Sources& files(const Paths& paths, const Location& where);

  /// What is known, as text that learn() takes, in another process or a later one.
  std::string known() const;
  void learn(std::string_view known);
  /// Whether a file had to be read.
  bool changed() const { return changed_; }

 private:
  std::map<std::string, Source> files_;
  std::map<std::vector<std::string>, Sources> sets_;
  std::map<std::uint64_t, std::uint64_t> contents_;  // by a hash of path, size and time
  bool changed_ = false;
};

}  // namespace syntagma
