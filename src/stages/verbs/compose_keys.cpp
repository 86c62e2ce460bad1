// The keys that say how phrases are composed. Changing one trains nothing again.
#include "stages/verbs/phrase_scores.hpp"

namespace syntagma {

const Key<std::string> kVerbsModel{
    "verbs.model", "cp",
    "cp, full, add, multiply or another model of docs/verbs.md; or a weighted join, as in "
    "\"2 selectional + exemplar\"."};
const Key<double> kVerbsMix{"verbs.mix",
                            0,
                            "Share of the similarity that comes from `add` in place of the model.",
                            {.min = 0, .max = 1}};

namespace {

const Key<double> kVerbsBeta{
    "verbs.beta",
    4,
    "How sharply `exemplar` and verbs.plausibility prefer the verb's most similar triples.",
    {.min = 0, .max = 1000}};
const Key<double> kVerbsPlausibility{
    "verbs.plausibility",
    0,
    "How sharply a similarity is discounted when a verb does not suit its nouns; 0 for not at all.",
    {.min = 0, .max = 100}};
const Key<double> kVerbsPlausibilityOdds{
    "verbs.plausibility_odds",
    1,
    "The prior odds that a phrase is plausible; higher ones spare ordinary phrases the discount.",
    {.min = 0.001, .max = 1e6}};
const Key<double> kVerbsModifierWeight{
    "verbs.modifier_weight",
    1,
    "Weight of an adjective that is added to its noun; 0 ignores it.",
    {.min = 0, .max = 100}};
const Key<std::size_t> kVerbsBackoff{"verbs.backoff",
                                     0,
                                     "So many nearest verbs, or addition, stand in for an "
                                     "untrained verb. With 0 its phrases are not covered.",
                                     {.max = 100}};
const Key<double> kRelativeWeight{
    "phrases.relative_weight",
    ComposeSettings().relative,
    "Weight of the noun that a relative clause's verb expects, beside the clause's 1.",
    {.min = 0, .max = 100}};
const Key<double> kRelativeBeta{
    "phrases.relative_beta",
    ComposeSettings().relative_beta,
    "How sharply that noun is taken from the verb's most similar triples.",
    {.min = 0, .max = 1000}};

}  // namespace

ComposeSettings read_compose_settings(Planner& planner, const Join& join) {
  ComposeSettings settings{.plausibility = planner.get(kVerbsPlausibility)};
  const bool discounted = settings.plausibility > 0;
  if (discounted) settings.plausibility_odds = planner.get(kVerbsPlausibilityOdds);
  if (discounted || join.any(kHasBeta)) settings.beta = planner.get(kVerbsBeta);
  if (discounted || !(join.all(kMultiplies) || join.all(kEncodes))) {
    settings.modifier = planner.get(kVerbsModifierWeight);
    settings.relative = planner.get(kRelativeWeight);
    if (settings.relative > 0) settings.relative_beta = planner.get(kRelativeBeta);
  }
  if (!trained_models(join, settings).empty()) settings.backoff = planner.get(kVerbsBackoff);
  return settings;
}

ComposeOverrides read_compose_overrides(Planner& planner) {
  // A value that is the default is in no stage's key, and here it replaces the file's.
  const auto given = [&]<class T>(const Key<T>& key) {
    planner.add_to_digest(planner.is_set(key));
    return planner.is_set(key) ? std::optional<T>(planner.get(key)) : std::nullopt;
  };
  return {given(kVerbsModel).value_or(""),
          given(kVerbsBeta),
          given(kVerbsModifierWeight),
          given(kVerbsPlausibility),
          given(kRelativeWeight),
          given(kRelativeBeta),
          given(kVerbsBackoff),
          given(kVerbsPlausibilityOdds)};
}

}  // namespace syntagma
