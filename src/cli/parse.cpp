#include <fmt/core.h>

#include "cli/key_flags.hpp"
#include "cli/parser_options.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/engine/memory_limit.hpp"
#include "syntagma/process/process.hpp"
#include "syntagma/stages/parsing/sentences.hpp"
#include "syntagma/stages/parsing/shards.hpp"

namespace syntagma {
namespace {

class ParseCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("FILES", &files_, "Plain text, JSON Lines, or the output of WikiExtractor");
    arguments.required("--out", &out_, "The folder for the shards; the same command resumes in it");
    parser_.declare(arguments);
    keys_.declare(arguments, "--batch", kParserBatch, "Paragraphs in a shard");
    keys_.declare(arguments, "--per-node", kParserPerNode);
    keys_.declare(arguments, "--timeout", kParserTimeout);
    keys_.declare(arguments, "--memory", kMemoryLimit);
    arguments.optional("--field", &options_.field, "The member of a JSON object that has the text");
    arguments.optional("--wrapped", &options_.wrapped,
                       "A paragraph runs to a blank line, not to the line's end");
    keys_.declare(arguments, "--language", kLanguage, "Of the text");
    arguments.optional("--encoding", &options_.text.encoding, "Of the files, if it is not UTF-8");
  }

  int run(const World& world) override {
    if (parser_.name.empty() == parser_.command.empty())
      throw InputError("one parser is needed", "give --parser or --command");
    Settings settings = keys_.settings();
    if (!parser_.name.empty()) settings.set(kParserName, parser_.name);
    settings.set(kParserModel, parser_.model);
    settings.set(kParserCommand, command_words(parser_.command));
    options_.text.english = settings.get(kLanguage) == "en";
    if (out_.empty()) throw InputError("--out is empty", "name a folder");
    const auto folder = std::filesystem::absolute(out_);
    world.on_root([&] {
      std::error_code error;
      if (std::filesystem::create_directories(folder, error); error)
        throw InputError({out_}, "cannot be made: " + error.message(), "choose another folder");
    });
    const Stage* shards = nullptr;
    run_stages(
        world, folder / "shards", settings,
        [&](Planner& planner) { shards = &plan_shards(planner, files_, options_, folder); },
        [&] {
          const H5Reader result = shards->artifact().result();
          fmt::print("{} shards, {} sentences, {} tokens; {} without a parse\n",
                     result.integer("shards"), result.integer("sentences"),
                     result.integer("tokens"), result.integer("failures"));
        });
    return 0;
  }

 private:
  Texts files_;
  std::string out_;
  ParserOptions parser_;
  KeyFlags keys_;
  RawTextOptions options_;
};

}  // namespace

std::unique_ptr<Command> parse_command() { return std::make_unique<ParseCommand>(); }

}  // namespace syntagma
