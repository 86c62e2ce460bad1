// The stages "parses", which runs [parser] on a split's distinct texts, and "sentence-trees".
#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "syntagma/core/files.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/eval/parses.hpp"
#include "syntagma/formats/process.hpp"
#include "syntagma/pipeline/stages/sentences.hpp"
#include "syntagma/pipeline/stages/trees.hpp"
#include "syntagma/pipeline/stages/vectors.hpp"

namespace syntagma {

const Key<std::string> kParserName{
    "parser.name",
    "",
    "An installed parser: corenlp gives constituents, and spacy dependencies.",
    {.choices = installable_parsers}};
const Key<std::string> kParserModel{
    "parser.model", "", "A spaCy model, or a file of CoreNLP properties; by default English."};
const Key<Texts> kParserCommand{
    "parser.command",
    {},
    "Your own parser and its arguments, among which {input} and {output} stand for files."};
const Key<std::size_t> kParserBatch{
    "parser.batch", 4000, "Texts given to one process of the parser.", {.min = 1}};
const Key<std::size_t> kParserPerNode{
    "parser.per_node", 0,
    "The most parsers that run at once on a node; 0 allows one for each 4 GiB."};
const Key<std::size_t> kParserTimeout{
    "parser.timeout", kParserTimeoutSeconds,
    "Seconds after which a process of the parser is taken for hung, and stopped; 0 for never."};

namespace {

const Key<std::string> kParserVersion{"parser.version", "",
                                      "The version of `command`; change it to parse again."};

/// An argument that names a file is made absolute and enters the key by content.
std::string parser_argument(Planner& planner, const std::string& argument) {
  if (argument.empty()) return argument;
  const auto path = std::filesystem::absolute(planner.job().file.parent_path() / argument);
  std::error_code not_a_name;
  if (!std::filesystem::is_regular_file(path, not_a_name)) return argument;
  return planner.file(path).path;
}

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
        batch_(planner.get(kParserBatch)) {}

  /// The distinct texts, a batch to a task.
  StringIndex distinct() const { return StringIndex(texts_->all); }

  std::vector<Task> plan(std::size_t) const override {
    return std::vector<Task>((distinct().size() + batch_ - 1) / batch_);
  }

  void run(const Task& task, H5Writer& part) const override {
    const auto all = remember(artifact(), "texts", [&] { return distinct().strings(); });
    const auto rest = std::span(*all).subspan(task.index * batch_);
    const auto texts = rest.first(std::min(batch_, rest.size()));
    const TemporaryFolder folder;
    parser_.parse(texts, folder / "parses");
    // Checked now, so that a bad output is never cached.
    matched_parses(folder / "parses", texts, {.heads = HeadRule::left});
    const std::string output = read_file(folder / "parses");
    part.write("output", std::vector<std::uint8_t>(output.begin(), output.end()));
    part.write_strings("texts", texts);
    part.set_text("parser", parser_.version);
  }

  Estimate estimate() const override {
    const auto texts = static_cast<double>(texts_->all.size());
    return {.memory = 3e9, .disk = 1e3 * texts, .seconds = 15 + 0.01 * texts};
  }

  /// One for each text, once the stage is finished.
  std::vector<Parse> load(const TreeSettings& settings) const {
    std::vector<Parse> unique, parses;
    const TemporaryFolder folder;
    for (std::size_t i = 0; i < artifact().parts(); ++i) {
      const H5Reader part = artifact().part(i);
      const auto output = part.read<std::uint8_t>("output");
      write_file(folder / "parses", std::string(output.begin(), output.end()));
      std::ranges::move(matched_parses(folder / "parses", part.read_strings("texts"), settings),
                        std::back_inserter(unique));
    }
    StringIndex seen;
    for (const auto& text : texts_->all) parses.push_back(unique[seen.intern(text)]);
    return parses;
  }

 private:
  Shared<SplitTexts> texts_;
  Parser parser_;
  std::size_t batch_;
};

class SentenceTreeStage : public Stage {
 public:
  static constexpr std::string_view kName = "sentence-trees";
  static constexpr int kVersion = 1;

  SentenceTreeStage(Planner& planner, const Shared<SplitTexts>& texts,
                    const std::vector<Source>& files)
      : texts_(texts),
        files_(files),
        settings_(tree_settings(planner)),
        parsed_(files.empty() ? &planner.stage<ParseStage>(texts) : nullptr) {}

  std::vector<Task> plan(std::size_t) const override { return std::vector<Task>(1); }

  void run(const Task&, H5Writer& part) const override {
    auto parses = parsed_ != nullptr ? parsed_->load(settings_) : read_ready_made();
    std::vector<Tree> trees;
    std::vector<std::size_t> failures;
    std::set<std::string> words;
    for (const std::size_t text : texts_->scored) {
      failures.push_back(parses[text].failures);
      for (const TreeWord& word : trees.emplace_back(std::move(parses[text].tree)).words()) {
        if (is_content_word(word.key)) words.insert(word.key);
      }
    }
    write_trees(part, trees);
    part.write("failures", failures);
    part.write_strings("words", Texts(words.begin(), words.end()));
    const auto first = std::ranges::find_if(failures, [](std::size_t count) { return count > 0; });
    if (first == failures.end()) return;
    warn({}, fmt::format(
                 "sentences without a parse, which got flat trees: {}; the first is in \"{:.80}\"",
                 std::accumulate(first, failures.end(), std::size_t{0}),
                 texts_->all[texts_->scored[static_cast<std::size_t>(first - failures.begin())]]));
  }

  void finish(H5Writer& result) const override {
    const H5Reader part = artifact().part(0);
    result.write("failures", part.read<std::size_t>("failures"));
    result.write_strings("words", part.read_strings("words"));
    if (!texts_->labels.empty()) result.write_strings("labels", texts_->labels);
  }

  Estimate estimate() const override {
    const auto texts = static_cast<double>(texts_->scored.size());
    return {.memory = 1e4 * texts, .disk = 1e3 * texts, .seconds = 5e-5 * texts, .size = texts};
  }

 private:
  std::vector<Parse> read_ready_made() const {
    std::vector<Parse> parses;
    for (const Source& file : files_) {
      std::ranges::move(read_parses(file.path, settings_), std::back_inserter(parses));
    }
    const auto& all = texts_->all;
    match_parses(parses, std::vector<std::string_view>(all.begin(), all.end()), files_.back().path);
    return parses;
  }

  Shared<SplitTexts> texts_;
  std::vector<Source> files_;
  TreeSettings settings_;
  const ParseStage* parsed_;
};

}  // namespace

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
    for (auto& argument : parser.command) argument = parser_argument(planner, argument);
    parser.version = planner.get(kParserVersion);
  } else {
    const std::string model = parser_argument(planner, planner.get(kParserModel));
    if (model.empty() && planner.get(kLanguage) != "en") {
      throw InputError(planner.where(kLanguage), name + "'s own model is for English",
                       "set parser.model");
    }
    parser = *planner.once("parser", hash_bytes(name + " " + model, dependencies ? 1 : 0),
                           [&] { return installed_parser(name, model, dependencies); });
    planner.note(parser.version);
  }
  parser.per_machine = planner.peek(kParserPerNode);
  parser.timeout = planner.peek(kParserTimeout);
  return parser;
}

const Stage& plan_split_trees(Planner& planner, const DataSplit& split) {
  return planner.stage<SentenceTreeStage>(split.texts, split.parses);
}

const Stage& plan_benchmark_words(Planner& planner) {
  WantedWords wanted;
  for (const Benchmark* benchmark : present_benchmarks(planner)) {
    for (const auto& split :
         {plan_training_split(planner, *benchmark), plan_test_split(planner, *benchmark)}) {
      if (split) wanted.texts.push_back(&plan_split_trees(planner, *split));
    }
  }
  return plan_word_space(planner, wanted);
}

}  // namespace syntagma
