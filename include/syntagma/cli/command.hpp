// A command of the program. CLI11 is slow to compile, so commands declare their arguments through
// this interface and only one file includes it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "syntagma/cluster/world.hpp"

namespace syntagma {

class Arguments {
 public:
  /// Where a value goes. Its present value is the default; a bool makes a flag.
  using Target = std::variant<bool*, std::size_t*, double*, std::string*, std::vector<std::string>*,
                              std::optional<std::size_t>*, std::optional<double>*>;

  virtual ~Arguments() = default;
  /// `name` is "FILES" for a positional argument, or "--out" or "-o,--output" for an option.
  virtual void required(const std::string& name, Target target, const std::string& help) = 0;
  virtual void optional(const std::string& name, Target target, const std::string& help) = 0;
  /// Collects the arguments that the command does not know, in place of refusing them.
  virtual void rest(std::vector<std::string>* target) = 0;
};

/// Throws InputError, with the nearest choice, unless `value` is one. `what` is as in "format".
void check_choice(std::string_view what, const std::string& value,
                  const std::vector<std::string>& choices);

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;
  /// Returns the exit status. A command that spreads over ranks runs on all of them, and must
  /// throw on all or none (see World::together); any other runs on rank 0 alone.
  virtual int run(const World& world) = 0;
};

struct CommandEntry {
  const char* name;
  const char* help;
  std::unique_ptr<Command> (*make)();
  bool spreads = false;
};

const std::vector<CommandEntry>& all_commands();

/// The program: parses the arguments, runs the command, prints its error once.
int run_program(int argc, char** argv);

}  // namespace syntagma
