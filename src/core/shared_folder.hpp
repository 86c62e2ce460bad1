// Files that other hosts write. A client of a network file system remembers "no such file" for up
// to a minute, until it lists or changes the parent folder, and its handle on a file that another
// host has replaced goes stale.
#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace syntagma {

/// What stat() says of `path`, even if this host remembers it as missing; empty if it does not
/// exist. A file that is found can be opened. Throws std::system_error if that cannot be told.
std::optional<struct stat> status_now(const std::filesystem::path& path);
inline bool exists_now(const std::filesystem::path& path) { return status_now(path).has_value(); }

/// The names in a folder, sorted; none if it does not exist. Throws std::system_error.
std::vector<std::string> names_in(const std::filesystem::path& folder);

/// Makes a folder and its parents, unless another host has. Throws std::system_error.
void make_folder(const std::filesystem::path& path);

/// Runs `action`, and again a few times if it fails on a stale handle.
void retry_if_stale(const std::function<void()>& action);

}  // namespace syntagma
