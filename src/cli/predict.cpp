#include <fmt/ranges.h>

#include "cli/encoder_options.hpp"
#include "cli/parser_options.hpp"
#include "cli/printing.hpp"
#include "syntagma/cli/command.hpp"
#include "syntagma/process/process.hpp"
#include "syntagma/stages/learning/model.hpp"
#include "syntagma/syntax/parses.hpp"

namespace syntagma {
namespace {

/// The `count` fragments of each text that weigh most for or against a prediction. A weight follows
/// its fragment, since a spreadsheet takes a cell that begins with a sign for a formula.
std::string explain_prediction(const Model& model, const Prediction& prediction, const Tree& a,
                               const Tree* b, std::size_t count) {
  Texts entries;
  const auto add = [&](Side side, const Tree& tree, std::string_view name) {
    for (const Fragment& fragment : model.explain(prediction, side, tree, count)) {
      entries.push_back(fmt::format("{}{} {:+.3f}", name, fragment.text, fragment.weight));
    }
  };
  add(Side::a, a, b != nullptr ? "a " : "");
  if (b != nullptr) add(Side::b, *b, "b ");
  return fmt::to_string(fmt::join(entries, "; "));
}

class PredictCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("MODEL", &model_, "An exported learner, or its folder under OUT/artifacts");
    arguments.required(
        "INPUT", &input_,
        "Texts or pairs in any benchmark format, or one a line; - for standard input");
    arguments.optional("--parses", &parses_,
                       "Ready-made parses of INPUT; by default the model's own parser runs");
    parser_.declare(arguments);
    encoder_.declare(arguments, false);
    arguments.optional("--format", &options_.format, "Of INPUT; by default detected");
    arguments.optional("--column", &columns_,
                       "ROLE=NAME, where ROLE is id, a or b; may be repeated");
    arguments.optional("--encoding", &options_.text.encoding, "Of INPUT, if it is not UTF-8");
    arguments.optional("--explain", &explain_,
                       "Show this many of the fragments that weigh most in each decision");
  }

  int run(const World& /*world*/) override {
    const Model model = load_model(model_);
    if (explain_ > 0 && !model.can_explain()) {
      throw InputError({model_}, "its decisions are not sums over fragments",
                       "--explain needs an SVM on single texts, rr or rrtws, without landmarks");
    }
    const Dataset data = read_input(model);
    std::vector<Tree> trees, a, b;
    Integers covered(data.examples.size(), 1);
    StringIndex unknown;
    std::size_t unparsed = 0;
    auto parses = parse(model, data.texts());
    for (std::size_t i = 0; i < parses.size(); ++i) {
      const Texts missing =
          model.words() != nullptr ? words_without_vector(parses[i].tree, *model.words()) : Texts();
      for (const std::string& word : missing) unknown.intern(word);
      unparsed += parses[i].failures;
      if (parses[i].failures > 0 || !missing.empty()) covered[data.pairs ? i / 2 : i] = 0;
      trees.push_back(std::move(parses[i].tree));
    }
    if (model.words() != nullptr && model.words()->encoder) {
      encoder_.add_vectors(trees, model.words()->encoder, {model_});
    } else if (encoder_.given()) {
      throw InputError({model_}, "it was trained without an encoder",
                       "leave the encoder's flags out");
    }
    for (std::size_t i = 0; i < trees.size(); ++i)
      (data.pairs && i % 2 == 1 ? b : a).push_back(std::move(trees[i]));
    warn_of_gaps(unknown.strings(), unparsed);
    Texts ids, labels, fragments;
    Numbers decisions;
    for (const Prediction& prediction : model.predict(a, b)) {
      const std::size_t i = ids.size();
      ids.push_back(data.examples[i].id);
      decisions.push_back(prediction.decision);
      if (!model.classes.empty())
        labels.push_back(model.classes[static_cast<std::size_t>(prediction.value)]);
      if (explain_ > 0)
        fragments.push_back(
            explain_prediction(model, prediction, a[i], data.pairs ? &b[i] : nullptr, explain_));
    }
    ResultTable table;
    table.add("item", ids);
    if (!labels.empty()) table.add("predicted", labels);
    table.add(labels.empty() ? "predicted" : "decision", decisions).add("covered", covered);
    if (explain_ > 0) table.add("fragments", fragments);
    print_csv(table);
    return 0;
  }

 private:
  void warn_of_gaps(Texts words, std::size_t unparsed) const {
    constexpr std::size_t kMostNamed = 20;
    if (unparsed > 0)
      warn({input_},
           fmt::format("sentences without a parse, whose items have covered = 0: {}", unparsed));
    const std::size_t count = words.size();
    if (count == 0) return;
    words.resize(std::min(count, kMostNamed));
    warn({input_}, fmt::format("words without a vector, whose items have covered = 0: {} ({}{})",
                               count, fmt::join(words, ", "), count > kMostNamed ? ", ..." : ""));
  }

  Dataset read_input(const Model& model) {
    options_.text.english = model.tree_settings.english;
    for (const std::string& column : columns_) {
      const auto equals = column.find('=');
      if (equals == std::string::npos)
        throw InputError("--column " + column + " has no =", "write it as in a=question");
      options_.columns.emplace_back(column.substr(0, equals), column.substr(equals + 1));
    }
    Dataset data = read_dataset(input_, options_);
    if (data.pairs != model.view.pairs) {
      throw InputError({input_},
                       data.pairs ? "it has pairs, and the model is of single texts"
                                  : "it has single texts, and the model is of pairs",
                       "put a tab between the texts of a pair, and name a table's columns with "
                       "--format table or --column");
    }
    return data;
  }

  std::vector<Parse> parse(const Model& model, const std::vector<std::string_view>& texts) const {
    const TemporaryFolder folder;
    const std::string file = parses_.empty() ? (folder / "the parser's output").native() : parses_;
    if (parses_.empty()) choose_parser(model).parse(Texts(texts.begin(), texts.end()), file);
    auto parses = read_parses(file, model.tree_settings);
    match_parses(parses, texts, file);
    return parses;
  }

  Parser choose_parser(const Model& model) const {
    if (!parser_.command.empty()) return {.command = command_words(parser_.command)};
    if (!parser_.name.empty()) return installed_parser(parser_.name, parser_.model, false);
    if (model.parser_name.empty()) {
      throw InputError(
          {model_}, "it does not name a parser",
          "give --parses, --parser or --command, with parses of the kind that it was trained on");
    }
    return installed_parser(model.parser_name,
                            parser_.model.empty() ? model.parser_model : parser_.model, false);
  }

  std::string model_, input_, parses_;
  ParserOptions parser_;
  EncoderOptions encoder_;
  Texts columns_;
  std::size_t explain_ = 0;
  DatasetOptions options_{.labelled = false};
};

}  // namespace

std::unique_ptr<Command> predict_command() { return std::make_unique<PredictCommand>(); }

}  // namespace syntagma
