#include "stages/learning/new_examples.hpp"

#include <fmt/ranges.h>

#include <list>

namespace syntagma {
namespace {

void warn_of_gaps(const Location& file, Texts words, std::size_t unparsed) {
  constexpr std::size_t kMostNamed = 20;
  if (unparsed > 0)
    warn(file,
         fmt::format("sentences without a parse, whose items have covered = 0: {}", unparsed));
  const std::size_t count = words.size();
  if (count == 0) return;
  words.resize(std::min(count, kMostNamed));
  warn(file, fmt::format("words without a vector, whose items have covered = 0: {} ({}{})", count,
                         fmt::join(words, ", "), count > kMostNamed ? ", ..." : ""));
}

void require_kind_of_model(const Model& model, const Dataset& data) {
  const Location& first = data.examples.front().where;
  if (data.pairs != model.view.pairs) {
    throw InputError({first.file},
                     data.pairs ? "it has pairs, and the model is of single texts"
                                : "it has single texts, and the model is of pairs",
                     "put a tab between the texts of a pair, and name a table's columns with "
                     "--format table or --column");
  }
  if (model.view.reads_entities() && !data.has_entities()) {
    throw InputError(first, "the model reads two entities in each text, and this one has none",
                     "mark them as <e1>...</e1> and <e2>...</e2>, or name their offsets' columns");
  }
}

}  // namespace

DatasetPredictions predict_dataset(const Model& model, const Dataset& data,
                                   const TreeMaker& maker) {
  require_kind_of_model(model, data);
  const SplitTexts texts = split_texts(data);
  const std::size_t each = data.pairs ? 2 : 1;
  NewExamples examples{.count = texts.scored.size() / each, .entities = texts.entities};
  for (const std::string& name : model.own_features())
    examples.features.push_back(data.scored_features(name));

  DatasetPredictions result{.covered = Integers(examples.count, 1)};
  const Space* words = model.words();
  const auto check_coverage = [&](Trees trees, const std::vector<Parse>& parses) {
    StringIndex unknown;
    std::size_t unparsed = 0;
    for (std::size_t i = 0; i < trees.size(); ++i) {
      const Texts missing = words != nullptr ? words_without_vector(trees[i], *words) : Texts();
      for (const std::string& word : missing) unknown.intern(word);
      unparsed += parses[texts.scored[i]].failures;
      if (parses[texts.scored[i]].failures > 0 || !missing.empty()) result.covered[i / each] = 0;
    }
    warn_of_gaps({texts.rows.front().file}, unknown.strings(), unparsed);
  };
  std::list<std::pair<TreeSettings, std::vector<Tree>>> kinds;
  examples.trees = [&](const TreeSettings& settings) -> Trees {
    for (const auto& [known, trees] : kinds) {
      if (known == settings) return trees;
    }
    auto parses = maker.parse(settings);
    auto& trees = kinds.emplace_back(settings, std::vector<Tree>()).second;
    for (const std::size_t text : texts.scored) trees.push_back(std::move(parses[text].tree));
    if (words != nullptr && words->encoder) maker.encode(trees, *words->encoder);
    if (settings == model.tree_settings) check_coverage(trees, parses);
    return trees;
  };
  result.trees =
      view_trees(model.view.tree_view, examples.trees(model.tree_settings), texts.entities);
  result.predictions = model.predict(examples);
  return result;
}

Parser parser_of_model(const Model& model, const Location& where, const std::string& other_model) {
  if (model.parser_name.empty()) {
    throw InputError(where, "it does not name a parser",
                     "give --parses, --parser or --command (in a job, test_parses or [parser]), "
                     "with parses of the kind that it was trained on");
  }
  return installed_parser(model.parser_name, other_model.empty() ? model.parser_model : other_model,
                          false);
}

}  // namespace syntagma
