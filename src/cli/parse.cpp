#include <fmt/core.h>

#include "syntagma/cli/command.hpp"
#include "syntagma/formats/process.hpp"
#include "syntagma/pipeline/execute.hpp"
#include "syntagma/pipeline/stages/sentences.hpp"
#include "syntagma/pipeline/stages/shards.hpp"

namespace syntagma {
namespace {

class ParseCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("FILES", &files_, "Plain text, JSON Lines, or the output of WikiExtractor");
    arguments.required("--out", &out_, "The folder for the shards; the same command resumes in it");
    arguments.optional("--parser", &parser_, "corenlp or spacy");
    arguments.optional("--model", &model_, "A spaCy model, or a file of CoreNLP properties");
    arguments.optional("--command", &command_,
                       "Your own parser and its arguments, split at spaces");
    arguments.optional("--batch", &batch_, "Paragraphs in a shard");
    arguments.optional("--per-node", &per_node_,
                       "The most parsers at once on a node; 0 is one for each 4 GiB");
    arguments.optional("--field", &options_.field, "The member of a JSON object that has the text");
    arguments.optional("--wrapped", &options_.wrapped,
                       "A paragraph runs to a blank line, not to the line's end");
    arguments.optional("--language", &language_, "Of the text");
    arguments.optional("--encoding", &options_.text.encoding, "Of the files, if it is not UTF-8");
  }

  int run(const World& world) override {
    if (parser_.empty() == command_.empty())
      throw InputError("one parser is needed", "give --parser or --command");
    Settings settings;
    if (!parser_.empty()) settings.set(kParserName, parser_);
    settings.set(kParserModel, model_);
    settings.set(kParserCommand, command_words(command_));
    settings.set(kParserBatch, batch_);
    settings.set(kParserPerNode, per_node_);
    settings.set(kLanguage, language_);
    options_.text.english = language_ == "en";
    const auto folder = std::filesystem::absolute(out_);
    world.on_root([&] { std::filesystem::create_directories(folder); });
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
  std::string out_, parser_, model_, command_, language_ = "en";
  std::size_t batch_ = std::get<std::size_t>(kParserBatch.fallback), per_node_ = 0;
  RawTextOptions options_;
};

}  // namespace

std::unique_ptr<Command> parse_command() { return std::make_unique<ParseCommand>(); }

}  // namespace syntagma
