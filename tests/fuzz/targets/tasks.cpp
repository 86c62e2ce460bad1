// The readers of relations, rankings, and examples with their own trees and features.
#include <algorithm>
#include <array>
#include <set>

#include "fuzz/fuzz.hpp"
#include "syntagma/datasets/dataset.hpp"
#include "syntagma/learn/ranking.hpp"
#include "syntagma/syntax/brackets.hpp"
#include "syntagma/syntax/views.hpp"

namespace syntagma::fuzz {
namespace {

template <class Check>
void check_each_reading(std::string_view bytes, std::initializer_list<DatasetOptions> choices,
                        const Check& check) {
  const auto path = saved("examples.txt", bytes);
  for (const DatasetOptions& options : choices) {
    if (const auto data = accepted([&] { return read_dataset(path, options); })) check(*data);
  }
}

void check_features(const Dataset& data) {
  for (const FeatureSet& set : data.features) {
    const FeatureRows& rows = set.rows;
    require(rows.size() == data.examples.size(), "each example has a row of features");
    require(std::ranges::all_of(rows.columns, [&](auto j) { return j < set.columns.size(); }),
            "a feature lies in a column");
  }
  if (data.features.empty()) return;
  for (const Scaling scaling : {Scaling::automatic, Scaling::standard, Scaling::unit}) {
    const auto scaler = accepted([&] { return FeatureScaler::fit(data.features, scaling); });
    require(!scaler || scaler->apply(data.features).size() == data.examples.size(),
            "scaling keeps the rows");
  }
}

void check_entities(const Example& example, std::string_view brackets) {
  const MarkedText text{example.a, example.entities.value()};
  require(single_spaced(text.text) == text.text, "a text stays tidy without its marks");
  for (const auto& [begin, end] : text.entities)
    require(begin < end && end <= text.text.size(), "an entity is a part of its text");
  const auto tree = accepted([&] { return parse_brackets(brackets); });
  if (!tree) return;
  for (const TreeView view : {TreeView::path, TreeView::between, TreeView::entities}) {
    const std::size_t kept = view_trees(view, {&*tree, 1}, {&text, 1}).at(0).words().size();
    require(kept <= tree->words().size() && (kept > 0 || tree->words().empty()),
            "a view keeps some of a tree's words");
  }
}

}  // namespace

// The second half is a tree, which stands for the parse of every text.
void relations(std::string_view bytes) {
  const auto parts = halves(bytes);
  const DatasetOptions offsets{
      .columns = {{"e1_start", "i"}, {"e1_end", "j"}, {"e2_start", "k"}, {"e2_end", "l"}}};
  check_each_reading(parts.first, {{}, {.format = "semeval2010", .labelled = false}, offsets},
                     [&](const Dataset& data) {
                       for (const Example& example : data.examples) {
                         if (data.has_entities()) check_entities(example, parts.second);
                       }
                     });
}

void rankings(std::string_view bytes) {
  check_each_reading(bytes, {{.ranking = true}, {.format = "trecqa"}}, [](const Dataset& data) {
    const auto gold = accepted([&] { return training_targets(data, true); });
    if (!gold) return;
    std::set<std::string> names;
    for (const Example* example : data.scored()) names.insert(example->group);
    const auto groups = rank_groups(*gold, gold->values);
    require(groups.size() == names.size() && !names.contains(""), "each group is ranked once");
    for (const GroupRanking& group : groups)
      require(group.right == 0 || group.average_precision == 1, "the gold order is perfect");
  });
}

void examples(std::string_view bytes) {
  const DatasetOptions columns{.features = {"x"}, .trees = {"s", "t"}};
  check_each_reading(
      bytes, {{}, {.format = "kelp", .labelled = false}, columns}, [](const Dataset& data) {
        for (const Example& example : data.examples) {
          require(example.trees_a.empty() != data.has_trees(), "all examples have trees, or none");
        }
        check_features(data);
      });
}

void features(std::string_view bytes) {
  Dataset data{.examples = {{.label = "x"}, {.label = "x"}}};
  accepted([&] {
    add_feature_files(data, std::array{saved("features", bytes)});
    return true;
  });
  check_features(data);
}

}  // namespace syntagma::fuzz
