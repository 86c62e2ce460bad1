#include "syntagma/cli/command.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

struct LeastArguments : Arguments {
  void required(const std::string&, Arguments::Target, const std::string&) override {}
  void optional(const std::string&, Arguments::Target, const std::string&) override {}
  void rest(std::vector<std::string>*) override {}
};

void use(Arguments& self) {
  static_assert(std::is_same_v<
                Arguments::Target,
                std::variant<bool*, std::size_t*, double*, std::string*, std::vector<std::string>*,
                             std::optional<std::size_t>*, std::optional<double>*>>);
  self.required(arg<const std::string&>(), arg<Arguments::Target>(), arg<const std::string&>());
  self.optional(arg<const std::string&>(), arg<Arguments::Target>(), arg<const std::string&>());
  self.rest(arg<std::vector<std::string>*>());
  makes<LeastArguments>({});
}

struct LeastCommand : Command {
  void declare(Arguments&) override {}
  int run(const World&) override { return {}; }
};

void use(Command& self) {
  self.declare(arg<Arguments&>());
  is<int>(self.run(arg<const World&>()));
  makes<LeastCommand>({});
}

void use(CommandEntry& self) {
  static_assert(copies<CommandEntry>);
  makes<CommandEntry>({});
  makes<CommandEntry>({.name = field<const char*>(self.name),
                       .help = field<const char*>(self.help),
                       .make = field<std::unique_ptr<Command> (*)()>(self.make),
                       .spreads = field<bool>(self.spreads)});
  makes<CommandEntry>({like(self.name), like(self.help), like(self.make), like(self.spreads)});
}

void use_cli_command() {
  check_choice(arg<std::string_view>(), arg<const std::string&>(),
               arg<const std::vector<std::string>&>());
  is<const std::vector<CommandEntry>&>(all_commands());
  is<int>(run_program(arg<int>(), arg<char**>()));
}

}  // namespace api
