// The stage "parses", which runs [parser] on a split's distinct texts.
#include "stages/parsing/parses.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/named_inputs.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/string_index.hpp"
#include "syntagma/process/process.hpp"
#include "syntagma/stages/kernels/trees.hpp"

namespace syntagma {

const Key<std::string> kParserName{
    "parser.name",
    "",
    "An installed parser: corenlp gives constituents, and spacy dependencies.",
    {.choices = installable_parsers}};
const Key<std::string> kParserModel{
    "parser.model",
    "",
    "A spaCy model, or a file of CoreNLP properties; by default English.",
    {.may_name_files = true}};
const Key<Texts> kParserCommand{
    "parser.command",
    {},
    "Your own parser and its arguments, among which {input} and {output} stand for files.",
    {.may_name_files = true}};
const Key<std::size_t> kParserBatch{
    "parser.batch", 4000, "Texts given to one process of the parser.", {.min = 1}};
const Key<std::size_t> kParserPerNode{
    "parser.per_node", 0,
    "The most parsers that run at once on a node; 0 allows one for each 4 GiB of the job's there."};
const Key<std::size_t> kParserTimeout{
    "parser.timeout", kParserTimeoutSeconds,
    "Seconds after which a process of the parser is taken for hung, and stopped; 0 for never."};

namespace {

const Key<std::string> kParserVersion{"parser.version", "",
                                      "The version of `command`; change it to parse again."};

std::vector<Parse> matched_parses(const std::filesystem::path& file,
                                  std::span<const std::string> texts,
                                  const TreeSettings& settings) {
  auto parses = read_parses(file, settings);
  const std::string source = "the parser's output";
  for (Parse& parse : parses) parse.where.file = source;
  match_parses(parses, std::vector<std::string_view>(texts.begin(), texts.end()), source);
  return parses;
}

class ParseStage : public Stage {
 public:
  static constexpr std::string_view kName = "parses";
  static constexpr int kVersion = 1;

  ParseStage(Planner& planner, Shared<SplitTexts> texts)
      : texts_(std::move(texts)),
        parser_(plan_parser(planner, false)),
        columns_(planner.get_unhashed(tree_keys().key<std::string>("kernel.columns"))),
        batch_(planner.get(kParserBatch)),
        parser_bytes_(parser_bytes(planner)) {}

  std::vector<Task> plan(std::size_t) const override {
    return std::vector<Task>((distinct().size() + batch_ - 1) / batch_);
  }

  void run(const Task& task, H5Writer& part) const override {
    const auto all = cached_on_rank(artifact(), "texts", [&] { return distinct().strings(); });
    const auto rest = std::span(*all).subspan(task.index * batch_);
    const auto texts = rest.first(std::min(batch_, rest.size()));
    const TemporaryFolder folder;
    parser_.parse(texts, folder / "parses");
    // Checked now, so that a bad output is never cached.
    matched_parses(folder / "parses", texts, {.heads = HeadRule::left, .columns = columns_});
    const std::string output = read_file(folder / "parses");
    part.write("output", std::vector<std::uint8_t>(output.begin(), output.end()));
    part.write_strings("texts", texts);
    part.set_text("parser", parser_.version);
  }

  Estimate estimate() const override {
    // It counts as one task, since parsers wait their turn for the node's memory.
    const auto texts = static_cast<double>(texts_->all.size());
    const double words = count_words(texts_->all);
    const double in_batch = words * std::min(1.0, static_cast<double>(batch_) / texts);
    return {.memory = std::max(parser_bytes_, 500 * in_batch + 20 * words),
            .disk = 50 * words,
            .seconds = 15 + 0.01 * texts,
            .parts = texts / static_cast<double>(batch_)};
  }

 private:
  StringIndex distinct() const { return StringIndex(texts_->all); }

  Shared<SplitTexts> texts_;
  Parser parser_;
  std::string columns_;
  std::size_t batch_;
  double parser_bytes_;
};

}  // namespace

std::string parser_model(Planner& planner) {
  const std::string& model = planner.get(kParserModel);
  return named_input(planner.job(), model, true).value_or(model);
}

Parser plan_parser(Planner& planner, bool dependencies) {
  const std::string& name = planner.get(kParserName);
  Parser parser{.command = planner.get(kParserCommand)};
  if (name.empty() == parser.command.empty()) {
    throw InputError(planner.where(kParserName),
                     name.empty() ? "there are texts without parses, and no parser"
                                  : "[parser] has both a name and a command",
                     "give one of parser.name, parser.command, or train_parses and test_parses");
  }
  if (name.empty()) {
    for (auto& argument : parser.command) argument = input_argument(planner, argument, false);
    parser.version = planner.get(kParserVersion);
  } else {
    const std::string model = input_argument(planner, planner.get(kParserModel), true);
    if (model.empty() && planner.get(kLanguage) != "en") {
      throw InputError(planner.where(kLanguage), name + "'s own model is for English",
                       "set parser.model");
    }
    parser = *planner.once("parser", hash_bytes(name + " " + model, dependencies ? 1 : 0),
                           [&] { return installed_parser(name, model, dependencies); });
    planner.add_to_digest(parser.version);
  }
  parser.per_machine = planner.get_unhashed(kParserPerNode);
  parser.timeout = planner.get_unhashed(kParserTimeout);
  return parser;
}

double count_words(std::span<const std::string> texts) {
  double words = 0;
  for (const std::string& text : texts)
    words += 1 + static_cast<double>(std::ranges::count(text, ' '));
  return words;
}

double parser_bytes(Planner& planner) {
  const std::string& name = planner.get(kParserName);
  return name.empty() ? 0 : name == "corenlp" ? 3e9 : 1e9;
}

const Stage& plan_parses(Planner& planner, const Shared<SplitTexts>& texts) {
  return planner.stage<ParseStage>(texts);
}

std::vector<Parse> load_parses(const Artifact& parses, const SplitTexts& texts,
                               const TreeSettings& settings) {
  std::vector<Parse> unique, all;
  const TemporaryFolder folder;
  for (std::size_t i = 0; i < parses.parts(); ++i) {
    const H5Reader part = parses.part(i);
    const auto output = part.read<std::uint8_t>("output");
    write_file(folder / "parses", std::string(output.begin(), output.end()));
    std::ranges::move(matched_parses(folder / "parses", part.read_strings("texts"), settings),
                      std::back_inserter(unique));
  }
  StringIndex seen;
  for (const auto& text : texts.all) all.push_back(unique[seen.intern(text)]);
  return all;
}

}  // namespace syntagma
