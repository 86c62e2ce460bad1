// Preloaded, this makes each process see the folder $NFS_SHIM_FOLDER as an NFS client would. It
// remembers "no such file" until it lists or changes the parent folder. With $NFS_SHIM_STALE = N,
// the first try to open every Nth file there fails with a stale handle. Names must be absolute.
#undef _FORTIFY_SOURCE

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <string>

#define REAL(name) reinterpret_cast<decltype(&::name)>(::dlsym(RTLD_NEXT, #name))

namespace {

struct Client {
  std::mutex mutex;
  std::set<std::string> absent, opened;
};

Client& client() {
  static auto* const only = new Client;  // libraries still open files while the program exits
  return *only;
}

bool is_shared(const std::string& path) {
  const char* folder = std::getenv("NFS_SHIM_FOLDER");
  return folder != nullptr && path.starts_with(folder);
}

std::string parent_of(const std::string& path) { return path.substr(0, path.rfind('/')); }

void forget_in(std::string folder) {
  if (folder.ends_with('/')) folder.pop_back();
  const std::scoped_lock lock(client().mutex);
  std::erase_if(client().absent,
                [&](const std::string& path) { return parent_of(path) == folder; });
}

bool is_remembered(std::string path) {
  const std::scoped_lock lock(client().mutex);
  for (; is_shared(path); path = parent_of(path)) {
    if (client().absent.contains(path)) return true;
  }
  return false;
}

/// The first name on the way to `path` that is missing.
void remember(std::string path) {
  while (is_shared(parent_of(path)) && REAL(access)(parent_of(path).c_str(), F_OK) != 0)
    path = parent_of(path);
  const std::scoped_lock lock(client().mutex);
  client().absent.insert(path);
}

bool goes_stale(const std::string& path) {
  const char* every = std::getenv("NFS_SHIM_STALE");
  const std::scoped_lock lock(client().mutex);
  return every != nullptr && client().opened.insert(path).second &&
         client().opened.size() % std::strtoul(every, nullptr, 10) == 0;
}

int fail_with(int error) {
  errno = error;
  return -1;
}

int look_up(const char* path, const auto& call) {
  if (!is_shared(path)) return call();
  if (is_remembered(path)) return fail_with(ENOENT);
  const int result = call();
  if (result >= 0 || errno != ENOENT) return result;
  remember(path);
  return fail_with(ENOENT);
}

int change(const char* path, const auto& call) {
  if (!is_shared(path)) return call();
  if (is_remembered(parent_of(path))) return fail_with(ENOENT);
  const int result = call();
  if (result >= 0) forget_in(parent_of(path));
  return result;
}

int open_file(int folder, const char* path, int flags, va_list rest) {
  const auto mode = (flags & O_CREAT) != 0 ? va_arg(rest, mode_t) : 0;
  const auto call = [&] { return REAL(openat)(folder, path, flags, mode); };
  if ((flags & O_CREAT) != 0) return change(path, call);
  if (is_shared(path) && goes_stale(path)) return fail_with(ESTALE);
  const int result = look_up(path, call);
  if (result >= 0 && (flags & O_DIRECTORY) != 0) forget_in(path);
  return result;
}

}  // namespace

extern "C" {

int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int result = open_file(AT_FDCWD, path, flags, rest);
  va_end(rest);
  return result;
}
int open64(const char* path, int flags, ...) __attribute__((alias("open")));

int openat(int folder, const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int result = open_file(folder, path, flags, rest);
  va_end(rest);
  return result;
}

DIR* opendir(const char* path) {
  const int folder = ::open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  return folder < 0 ? nullptr : ::fdopendir(folder);
}

int stat(const char* path, struct stat* status) noexcept {
  return look_up(path, [&] { return REAL(stat)(path, status); });
}
int lstat(const char* path, struct stat* status) noexcept {
  return look_up(path, [&] { return REAL(lstat)(path, status); });
}
int access(const char* path, int mode) noexcept {
  return look_up(path, [&] { return REAL(access)(path, mode); });
}
int mkdir(const char* path, mode_t mode) noexcept {
  return change(path, [&] { return REAL(mkdir)(path, mode); });
}
int link(const char* from, const char* to) noexcept {
  return change(to, [&] { return REAL(link)(from, to); });
}
int rename(const char* from, const char* to) noexcept {
  return change(to, [&] { return REAL(rename)(from, to); });
}

}  // extern "C"
