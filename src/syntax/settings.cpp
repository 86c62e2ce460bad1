#include "syntagma/syntax/settings.hpp"

namespace syntagma {
namespace {

/// A choice whose first two values are those of the row's flag, and whose others set `more` to 1,
/// 2 and so on.
template <class T>
Parameter<TreeSettings> with_more_choices(Parameter<TreeSettings> row, T TreeSettings::*more) {
  row.get = [flag = row.get, more](const TreeSettings& settings) -> ParameterValue {
    if (settings.*more != T{}) return static_cast<std::size_t>(settings.*more) + 1;
    return static_cast<std::size_t>(std::get<bool>(flag(settings)));
  };
  row.set = [flag = row.set, more, names = row.rules.choices()](TreeSettings& settings,
                                                                ParameterValue value) {
    const auto* const name = std::get_if<std::string>(&value);
    const auto choice =
        name != nullptr ? static_cast<std::size_t>(std::ranges::find(names, *name) - names.begin())
                        : std::get<std::size_t>(value);
    flag(settings, choice == 1);
    settings.*more = static_cast<T>(choice < 2 ? 0 : choice - 1);
  };
  return row;
}

}  // namespace

const Parameters<TreeSettings>& tree_parameters() {
  using Names = std::vector<std::string>;
  static const Parameters<TreeSettings> table{
      with_more_choices(
          {"node_labels",
           &TreeSettings::raw_labels,
           "\"clean\" removes a bracketed tree's outer bracket, function tags, indices and empty "
           "elements; \"raw\" keeps them; \"verbatim\" keeps every bracket and token, as programs "
           "need.",
           {.choices =
                [] {
                  return Names{"clean", "raw", "verbatim"};
                },
            .stored_as = "raw_labels"}},
          &TreeSettings::verbatim),
      with_more_choices({"projection",
                         &TreeSettings::flat,
                         "A dependency parse becomes a tree with a node for each dependent "
                         "(\"binary\") or for each head (\"flat\"), one that keeps the relations "
                         "(\"grct\", \"lct\"), or one of tags alone (\"dependency\").",
                         {.choices =
                              [] {
                                return Names{"binary", "flat", "grct", "lct", "dependency"};
                              },
                          .stored_as = "flat"}},
                        &TreeSettings::projection),
      {"heads",
       &TreeSettings::heads,
       "The head of a constituent where the input marks none: by Collins's rules for English "
       "(\"collins\"), or the first child (\"left\") or the last (\"right\"). With \"semantic\", "
       "also in dependencies, a preposition, auxiliary or copula yields to its complement.",
       {.choices =
            [] {
              return Names{"collins", "left", "right", "semantic"};
            }}},
      {"tags",
       &TreeSettings::universal_tags,
       "Words stand under the tags that the parse has (\"given\"), or under \"universal\" ones, so "
       "that trees compare across languages.",
       {.choices =
            [] {
              return Names{"given", "universal"};
            },
        .stored_as = "universal_tags"}},
      {"parse",
       &TreeSettings::parse,
       "Which parse of a CoNLL-U sentence is read. \"auto\" takes its \"# constituency\" comment, "
       "if it has one and the projection is binary or flat.",
       {.choices =
            [] {
              return Names{"auto", "constituency", "dependency"};
            }}},
      {"columns", &TreeSettings::columns,
       "The columns of dependency parses, if not CoNLL-U's, as in \"ID FORM LEMMA XPOS _ HEAD "
       "DEPREL\"."},
      {"english", &TreeSettings::english},
      {"tree_view", &TreeSettings::view},
      {"tag_map", &TreeSettings::tag_map},
      {"relation_map", &TreeSettings::relation_map},
      {"particles", &TreeSettings::particles},
  };
  return table;
}

}  // namespace syntagma
