#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <csignal>

#include "cluster/local_ranks.hpp"
#include "syntagma/cli/command.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/version.hpp"
#include "syntagma/engine/execute.hpp"

namespace syntagma {
namespace {

// Values reach CLI11 as text and are converted here, which keeps its templates out of the build.
class ParsedArguments : public Arguments {
 public:
  explicit ParsedArguments(CLI::App& app) : app_(app) {}

  void required(const std::string& name, Target target, const std::string& help) override {
    add(name, target, help)->required();
  }
  void optional(const std::string& name, Target target, const std::string& help) override {
    add(name, target, help);
  }
  void rest(std::vector<std::string>* target) override {
    app_.allow_extras();
    app_.callback([app = &app_, target] { *target = app->remaining(); });
  }

 private:
  template <class T>
  static bool convert(const std::string& text, T& value) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size();
  }
  static bool convert(const std::string& text, std::string& value) {
    value = text;
    return true;
  }
  template <class T>
  static bool convert(const std::string& text, std::optional<T>& value) {
    return convert(text, value.emplace());
  }

  CLI::Option* add(const std::string& name, Target target, const std::string& help) {
    return std::visit(
        [&]<class T>(T* value) {
          if constexpr (std::is_same_v<T, bool>) {
            return app_.add_flag_callback(
                name, [value] { *value = true; }, help);
          } else if constexpr (std::is_same_v<T, std::vector<std::string>>) {
            // A repeated option takes one value each time; a positional takes all that remain.
            return app_.add_option(name, *value, help)->allow_extra_args(!name.starts_with('-'));
          } else {
            const auto store = [value](const CLI::results_t& texts) {
              return convert(texts.back(), *value);
            };
            CLI::Option* option = app_.add_option(name, store, help);
            if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
              option->default_str(fmt::format("{}", *value));
            }
            return option->type_name(std::is_same_v<T, std::string> ? "TEXT" : "NUMBER");
          }
        },
        target);
  }

  CLI::App& app_;
};

/// Returns only if the world has that many ranks.
void use_ranks(const World& world, std::size_t ranks, std::span<char*> arguments) {
  constexpr std::size_t kMostLocalRanks = 1024;
  if (ranks == 0 || ranks > kMostLocalRanks)
    throw InputError(fmt::format("-j cannot be {}", ranks),
                     fmt::format("give 1 to {}", kMostLocalRanks));
  if (ranks == static_cast<std::size_t>(world.size())) return;
  if (world.mpi() == nullptr) restart_on_local_ranks(ranks, arguments);
  throw InputError(
      fmt::format("-j asks for {} ranks, and a launcher has started {}", ranks, world.size()),
      "use either -j or mpirun or srun");
}

int dispatch(const World& world, int argc, char** argv) {
  CLI::App app("Compositional distributional semantics over MPI.", "syntagma");
  app.set_version_flag("--version", fmt::format("syntagma {}", version()));
  app.require_subcommand(1);
  std::vector<std::unique_ptr<Command>> commands;
  std::vector<std::string> names;
  std::optional<std::size_t> ranks;
  for (const CommandEntry& entry : all_commands()) {
    names.emplace_back(entry.name);
    ParsedArguments arguments(*app.add_subcommand(entry.name, entry.help));
    commands.emplace_back(entry.make())->declare(arguments);
    if (entry.spreads)
      arguments.optional("-j,--ranks", &ranks, "Start this many ranks on this machine");
  }
  if (argc > 1 && argv[1][0] != '-') check_choice("command", argv[1], names);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return world.is_root() ? app.exit(help_or_version) : 0;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    const bool spare_words = dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr &&
                             std::string_view(error.what()).find(" -") == std::string_view::npos;
    throw InputError(error.what(), fmt::format("{}see `syntagma {}--help`",
                                               spare_words ? "quote a glob or a phrase, or " : "",
                                               chosen.empty() ? "" : chosen[0]->get_name() + " "));
  }

  if (ranks) use_ranks(world, *ranks, {argv, static_cast<std::size_t>(argc)});
  std::size_t i = 0;
  while (!app.got_subcommand(all_commands()[i].name)) ++i;
  if (all_commands()[i].spreads) return commands[i]->run(world);
  std::vector<std::string> status;
  world.on_root([&] { status = {std::to_string(commands[i]->run(World()))}; });
  world.broadcast(status);
  return std::stoi(status[0]);
}

}  // namespace

void check_choice(std::string_view what, const std::string& value,
                  const std::vector<std::string>& choices) {
  if (std::ranges::count(choices, value) > 0) return;
  throw InputError(fmt::format("unknown {} '{}'", what, value), suggest(value, choices));
}

int run_program(int argc, char** argv) {
  use_one_blas_thread();
  std::signal(SIGUSR1, [](int) { request_stop(); });
  std::signal(SIGXFSZ, SIG_IGN);  // a limit on file sizes is then an error like a full disk
  std::optional<World> world;
  int status = 0;
  // Nothing unwinds past the world: Boost.MPI would abort the job with a status of its own.
  const Failure failure = Failure::of([&] {
    take_streams_of_local_launch();
    world.emplace(World::join());
    status = dispatch(*world, argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw std::runtime_error("cannot write to standard output");
  });
  if (failure && (!world || world->is_root()))
    fmt::print(stderr, "syntagma: error: {}\n", failure.message);
  return failure ? failure.status : status;
}

}  // namespace syntagma
