#include "core/shared_folder.hpp"

#include <dirent.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <thread>

namespace syntagma {
namespace {

std::optional<struct stat> remembered_status(const std::filesystem::path& path) {
  std::optional<struct stat> status;
  retry_if_stale([&] {
    if (::stat(path.c_str(), &status.emplace()) == 0) return;
    if (errno != ENOENT && errno != ENOTDIR)
      throw std::system_error(errno, std::generic_category(), "cannot find " + path.native());
    status.reset();
  });
  return status;
}

void start_listing(const std::filesystem::path& folder) {
  if (DIR* listing = ::opendir(folder.c_str())) {
    std::ignore = ::readdir(listing);
    ::closedir(listing);
  }
}

}  // namespace

std::optional<struct stat> status_now(const std::filesystem::path& path) {
  if (const auto status = remembered_status(path)) return status;
  const std::filesystem::path folder = std::filesystem::absolute(path).parent_path();
  if (!exists_now(folder)) return std::nullopt;
  start_listing(folder);
  return remembered_status(path);
}

std::vector<std::string> names_in(const std::filesystem::path& folder) {
  std::vector<std::string> names;
  retry_if_stale([&] {
    names.clear();
    if (!exists_now(folder)) return;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error))
      names.push_back(entry.path().filename());
    if (error && error != std::errc::no_such_file_or_directory)
      throw std::system_error(error, "cannot list " + folder.native());
  });
  std::ranges::sort(names);
  return names;
}

void make_folder(const std::filesystem::path& path) {
  retry_if_stale([&] {
    if (::mkdir(path.c_str(), 0777) == 0) return;
    if (errno == ENOENT && path.has_parent_path()) {
      make_folder(path.parent_path());
      if (::mkdir(path.c_str(), 0777) == 0) return;
    }
    const int error = errno;
    if (exists_now(path) && std::filesystem::is_directory(path)) return;
    throw std::system_error(error, std::generic_category(), "cannot make " + path.native());
  });
}

void retry_if_stale(const std::function<void()>& action) {
  constexpr int kTries = 6;
  for (int tries = 1;; ++tries) {
    try {
      return action();
    } catch (const std::runtime_error& error) {
      // By its text, since HDF5 reports the system's errors in no other way.
      if (tries == kTries || std::strstr(error.what(), std::strerror(ESTALE)) == nullptr) throw;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1 << 2 * (tries - 1)));
  }
}

}  // namespace syntagma
