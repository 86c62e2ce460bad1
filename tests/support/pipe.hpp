#pragma once

#include <unistd.h>

#include <filesystem>
#include <stdexcept>
#include <string>

namespace syntagma::test {

/// A pipe that holds a few bytes, under a name such as the shell's <(...) gives.
class Pipe {
 public:
  explicit Pipe(std::string_view bytes) {
    if (::pipe(ends_) != 0 || ::write(ends_[1], bytes.data(), bytes.size()) != std::ssize(bytes)) {
      throw std::runtime_error("cannot fill a pipe");
    }
    ::close(ends_[1]);
  }
  ~Pipe() { ::close(ends_[0]); }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  std::filesystem::path path() const { return "/dev/fd/" + std::to_string(ends_[0]); }

 private:
  int ends_[2] = {};
};

}  // namespace syntagma::test
