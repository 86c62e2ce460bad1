// An open file whose every failure is a std::system_error that names it.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <span>
#include <system_error>

namespace syntagma {

class Descriptor {
 public:
  Descriptor(const std::filesystem::path& path, int flags, mode_t mode = 0666)
      : path_(path.native()), fd_(::open(path.c_str(), flags | O_CLOEXEC, mode)) {
    if (fd_ < 0) fail("open");
  }
  static Descriptor standard_output() { return Descriptor(::dup(STDOUT_FILENO)); }
  ~Descriptor() { ::close(fd_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  /// Returns the number of bytes read, 0 at the end.
  std::size_t read(std::span<char> buffer, std::size_t offset) const {
    for (;;) {
      const ssize_t n = ::pread(fd_, buffer.data(), buffer.size(), static_cast<off_t>(offset));
      if (n >= 0) return static_cast<std::size_t>(n);
      if (errno != EINTR) fail("read");
    }
  }

  /// Passes the rest of the file, from `offset` on, to `take` a block at a time.
  void read_blocks(std::size_t offset, const auto& take) const {
    std::array<char, 1 << 16> buffer;
    for (; const std::size_t n = read(buffer, offset); offset += n)
      take(std::string_view(buffer.data(), n));
  }

  void write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t n = ::write(fd_, bytes.data(), bytes.size());
      if (n >= 0) {
        bytes.remove_prefix(static_cast<std::size_t>(n));
      } else if (errno != EINTR) {
        fail("write");
      }
    }
  }

  void sync() const {
    if (::fsync(fd_) != 0) fail("write");
  }

  /// Also gives back the memory in which the system keeps the file.
  void sync_and_forget() const {
    sync();
    ::posix_fadvise(fd_, 0, 0, POSIX_FADV_DONTNEED);
  }

 private:
  explicit Descriptor(int fd) : path_("to standard output"), fd_(fd) {}

  [[noreturn]] void fail(const std::string& action) const {
    throw std::system_error(errno, std::generic_category(), "cannot " + action + " " + path_);
  }

  std::string path_;
  int fd_;
};

}  // namespace syntagma
