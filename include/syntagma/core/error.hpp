// Faults in the user's input, and warnings about it. Any other exception is a fault of the program
// or the machine.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace syntagma {

/// A place in the user's input. Line 0 stands for the whole file, an empty file for no place.
struct Location {
  std::string file;
  std::size_t line = 0;
};

/// The user's input is wrong; the program exits with status 2.
/// what() is "file:line: cause; remedy".
class InputError : public std::runtime_error {
 public:
  InputError(const Location& where, std::string_view cause, std::string_view remedy);
  InputError(std::string_view cause, std::string_view remedy) : InputError({}, cause, remedy) {}
};

/// Reports input that was usable but doubtful. The same text is reported once.
void warn(const Location& where, std::string_view message);

/// Sends this thread's warnings to `sink`, in place of standard error, while it lives.
class WarningScope {
 public:
  explicit WarningScope(std::function<void(const std::string&)> sink);
  ~WarningScope();
  WarningScope(const WarningScope&) = delete;
  WarningScope& operator=(const WarningScope&) = delete;

 private:
  friend void warn(const Location&, std::string_view);
  std::function<void(const std::string&)> sink_;
  WarningScope* outer_;
};

/// A remedy that names the choice nearest to a misspelt word, and all of them if they are few.
std::string suggest(std::string_view word, std::span<const std::string> choices);

}  // namespace syntagma
