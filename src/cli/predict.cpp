#include <fmt/ranges.h>

#include "cli/encoder_options.hpp"
#include "cli/parser_options.hpp"
#include "cli/printing.hpp"
#include "stages/learning/new_examples.hpp"
#include "syntagma/cli/command.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/formats/text_file.hpp"
#include "syntagma/process/process.hpp"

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
        "Texts, pairs or trees in any benchmark format, or one a line; - for standard input");
    arguments.optional("--parses", &parses_,
                       "Ready-made parses of INPUT; by default the model's own parser runs");
    parser_.declare(arguments);
    encoder_.declare(arguments, false);
    arguments.optional("--format", &options_.format, "Of INPUT; by default detected");
    arguments.optional(
        "--column", &columns_,
        "ROLE=NAME, with a role of benchmark.columns such as a or tree; may be repeated");
    arguments.optional("--trees", &options_.trees, "A column of benchmark.trees; may be repeated");
    arguments.optional("--features", &features_,
                       "A .npy or LIBSVM file, if the model was trained with one");
    arguments.optional("--encoding", &options_.text.encoding, "Of INPUT, if it is not UTF-8");
    arguments.optional("--explain", &explain_,
                       "Show this many of the fragments that weigh most in each decision");
  }

  int run(const World& /*world*/) override {
    const Model model = load_model(model_);
    if (explain_ > 0 && !model.can_explain()) {
      throw InputError({model_}, "its decisions are not sums over fragments",
                       "--explain needs an SVM on single texts, rr or rrtws, without landmarks or "
                       "[term] sections");
    }
    const Dataset data = read_input(model);
    if (encoder_.given() && (model.words() == nullptr || !model.words()->encoder)) {
      throw InputError({model_}, "it was trained without an encoder",
                       "leave the encoder's flags out");
    }
    const auto [predictions, covered, trees] = predicted(model, data);
    Texts ids, groups, labels, fragments;
    Numbers decisions;
    for (const Prediction& prediction : predictions) {
      const std::size_t i = ids.size();
      ids.push_back(data.examples[i].id);
      groups.push_back(data.examples[i].group);
      decisions.push_back(prediction.decision);
      if (!model.classes.empty())
        labels.push_back(model.classes[static_cast<std::size_t>(prediction.value)]);
      if (explain_ > 0)
        fragments.push_back(explain_prediction(model, prediction, trees[data.pairs ? 2 * i : i],
                                               data.pairs ? &trees[2 * i + 1] : nullptr, explain_));
    }
    ResultTable table;
    table.add("item", ids);
    if (!groups.front().empty()) table.add("group", groups);
    if (!labels.empty()) table.add("predicted", labels);
    table.add(labels.empty() ? "predicted" : "decision", decisions).add("covered", covered);
    if (explain_ > 0) table.add("fragments", fragments);
    print_csv(table);
    return 0;
  }

 private:
  Dataset read_input(const Model& model) {
    options_.text.english = model.tree_settings.english;
    for (const std::string& column : columns_) {
      const auto equals = column.find('=');
      if (equals == std::string::npos)
        throw InputError("--column " + column + " has no =", "write it as in a=question");
      options_.columns.emplace_back(column.substr(0, equals), column.substr(equals + 1));
    }
    options_.ranking = model.task == "ranking";
    options_.features = model.own_features();
    std::erase(options_.features, kFileFeatures);
    Dataset data = read_dataset(input_, options_);
    if (!features_.empty()) add_feature_files(data, std::array{std::filesystem::path(features_)});
    return data;
  }

  DatasetPredictions predicted(const Model& model, const Dataset& data) const {
    const SplitTexts texts = split_texts(data);
    const TemporaryFolder folder;
    std::vector<std::filesystem::path> files;
    const auto parse = [&](const TreeSettings& settings) {
      if (files.empty() && !parses_.empty()) {
        // A copy, since a pipe can be read only once and terms may each read it their own way.
        const bool is_file = std::filesystem::is_regular_file(parses_) || model.terms.empty();
        files.emplace_back(is_file ? std::filesystem::path(parses_) : folder / "the parses");
        if (!is_file) write_file(files[0], read_text_file(parses_).text());
      } else if (files.empty() && !data.has_trees()) {
        choose_parser(model).parse(texts.all, files.emplace_back(folder / "the parser's output"));
      }
      return given_parses(texts, files, settings);
    };
    const auto encode = [&](std::span<Tree> trees, const EncoderName& name) {
      encoder_.add_vectors(trees, name, {model_});
    };
    return predict_dataset(model, data, {parse, encode});
  }

  Parser choose_parser(const Model& model) const {
    return parser_.given() ? parser_.parser(false)
                           : parser_of_model(model, {model_}, parser_.model);
  }

  std::string model_, input_, parses_, features_;
  ParserOptions parser_;
  EncoderOptions encoder_;
  Texts columns_;
  std::size_t explain_ = 0;
  DatasetOptions options_{.labelled = false};
};

}  // namespace

std::unique_ptr<Command> predict_command() { return std::make_unique<PredictCommand>(); }

}  // namespace syntagma
