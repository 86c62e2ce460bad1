// Files that other hosts write. A client of a network file system remembers "no such file" for up
// to a minute, until it lists or changes the parent folder, and its handle on a file that another
// host has replaced goes stale.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace syntagma {

/// Whether `path` exists, whatever this host remembers. After a true answer it can be opened.
/// Throws std::system_error if that cannot be told.
bool exists_now(const std::filesystem::path& path);

/// The names in a folder, sorted; none if it does not exist. Throws std::system_error.
std::vector<std::string> names_in(const std::filesystem::path& folder);

/// Makes a folder and its parents, unless another host has. Throws std::system_error.
void make_folder(const std::filesystem::path& path);

/// Runs `action`, and again a few times if it fails on a stale handle.
void retry_if_stale(const std::function<void()>& action);

}  // namespace syntagma
