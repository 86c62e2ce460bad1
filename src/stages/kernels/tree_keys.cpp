// The keys that say how trees are made.
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/syntax/morphology.hpp"

namespace syntagma {

const Key<std::string> kNodeLabels{"kernel.node_labels",
                                   "clean",
                                   "\"clean\" removes a bracketed tree's outer bracket, function "
                                   "tags, indices and empty elements; "
                                   "\"raw\" keeps them.",
                                   {.choices = [] {
                                     return Texts{"clean", "raw"};
                                   }}};
const Key<std::string> kProjection{"kernel.projection",
                                   "binary",
                                   "A dependency parse becomes a tree with a node for each "
                                   "dependent (\"binary\") or for each head "
                                   "(\"flat\").",
                                   {.choices = [] {
                                     return Texts{"binary", "flat"};
                                   }}};
const Key<std::string> kHeadRule{
    "kernel.heads",
    "collins",
    "The head of a constituent where the input marks none: by Collins's rules for English, or the "
    "first or last child.",
    {.choices = [] {
      return Texts{"collins", "left", "right"};
    }}};

namespace {

template <class Keys>
TreeSettings tree_settings_from(Keys& keys) {
  const std::string& heads = keys.get(kHeadRule);
  return {.raw_labels = keys.get(kNodeLabels) == "raw",
          .flat = keys.get(kProjection) == "flat",
          .heads = heads == "collins" ? HeadRule::collins
                   : heads == "left"  ? HeadRule::left
                                      : HeadRule::right,
          .english = keys.get(kLanguage) == "en"};
}

}  // namespace

TreeSettings tree_settings(Planner& planner) {
  for (const auto& file : lemma_files()) planner.file(file);
  return tree_settings_from(planner);
}

TreeSettings tree_settings(const Settings& settings) { return tree_settings_from(settings); }

}  // namespace syntagma
