// The keys that say how trees are made.
#include "syntagma/stages/corpus/corpus.hpp"
#include "syntagma/stages/kernels/trees.hpp"
#include "syntagma/syntax/morphology.hpp"

namespace syntagma {
namespace {

// Keys must exist before a job is read.
[[maybe_unused]] const auto& kDeclaredTreeKeys = tree_keys();

/// `source` is a Planner or Settings.
TreeSettings tree_settings_from(auto& source) {
  TreeSettings settings;
  tree_keys().for_each(
      [&](auto& parameter, auto& key) { parameter.set(settings, source.get(key)); });
  settings.english = source.get(kLanguage) == "en";
  settings.set_labels(label_scheme(source));
  return settings;
}

}  // namespace

const ParameterKeys<TreeSettings>& tree_keys() {
  static const ParameterKeys keys("kernel", tree_parameters());
  return keys;
}

TreeSettings tree_settings(Planner& planner) {
  for (const auto& file : lemma_files()) planner.file(file);
  return tree_settings_from(planner);
}

TreeSettings tree_settings(const Settings& settings) { return tree_settings_from(settings); }

}  // namespace syntagma
