#include "syntagma/syntax/settings.hpp"

namespace syntagma {

const Parameters<TreeSettings>& tree_parameters() {
  using Names = std::vector<std::string>;
  static const Parameters<TreeSettings> table{
      {"node_labels",
       &TreeSettings::raw_labels,
       "\"clean\" removes a bracketed tree's outer bracket, function tags, indices and empty "
       "elements; \"raw\" keeps them.",
       {.choices =
            [] {
              return Names{"clean", "raw"};
            },
        .stored_as = "raw_labels"}},
      {"projection",
       &TreeSettings::flat,
       "A dependency parse becomes a tree with a node for each dependent (\"binary\") or for each "
       "head (\"flat\").",
       {.choices =
            [] {
              return Names{"binary", "flat"};
            },
        .stored_as = "flat"}},
      {"heads",
       &TreeSettings::heads,
       "The head of a constituent where the input marks none: by Collins's rules for English "
       "(\"collins\"), or the first child (\"left\") or the last (\"right\").",
       {.choices =
            [] {
              return Names{"collins", "left", "right"};
            }}},
      {"english", &TreeSettings::english},
      {"tree_view", &TreeSettings::view},
  };
  return table;
}

}  // namespace syntagma
