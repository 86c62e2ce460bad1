// The parts of a verb model, and the writing of a whole one.
#include "syntagma/model_files/verbs.hpp"

#include <cmath>

#include "model_files/verb_groups.hpp"
#include "syntagma/model_files/spaces.hpp"
#include "syntagma/store/sealed.hpp"
#include "verbs/linear_terms.hpp"

namespace syntagma {
namespace {

constexpr std::pair<const char*, double ComposeSettings::*> kComposeAttributes[] = {
    {"beta", &ComposeSettings::beta},
    {"modifier_weight", &ComposeSettings::modifier},
    {"plausibility", &ComposeSettings::plausibility},
    {"plausibility_odds", &ComposeSettings::plausibility_odds},
    {"relative_weight", &ComposeSettings::relative},
    {"relative_beta", &ComposeSettings::relative_beta}};

/// As `tensors[i, l, j, k]`, the paper's order.
void write_whole_tensors(H5Writer& file, const Composer& composer, const Texts& keys) {
  if (keys.empty()) throw InputError("the model has no verbs", "export it without --expand");
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const auto verb = composer.verbs(keys[i]);
    const Matrix tensor = expand_tensor(*verb, composer.words->vectors);
    if (tensor.rows() == 0)
      throw InputError("these verbs are not tensors", "export them without --expand");
    const float constant = constant_of(*verb);
    const std::size_t s = tensor.cols(), n = composer.words->dimensions() + (constant > 0 ? 1 : 0);
    if (i == 0) {
      file.create_array<float>("tensors", {keys.size(), s, n, n});
      if (constant > 0) file.set_number("constant", constant);
    }
    std::vector<float> slice(n * n);
    for (std::size_t l = 0; l < s; ++l) {
      for (std::size_t jk = 0; jk < n * n; ++jk) slice[jk] = tensor(jk, l);
      file.write_slab("tensors", slice, {i, l, 0, 0}, {1, 1, n, n});
    }
  }
  file.write_strings("verbs", keys);
  file.label_axis("tensors", 0, "verbs");
}

void write_model_triples(H5Writer& file, const TripleSet& triples) {
  std::vector<std::uint32_t> cells;
  for (const auto& [t, count] : triples.rows)
    cells.insert(cells.end(), {t.subject, t.verb, t.object, count});
  file.write_strings("triples/words", triples.words.strings());
  file.write("triples/rows", cells, {triples.rows.size(), 4});
}

}  // namespace

void write_verb(H5Writer& file, const std::string& group, const Verb& verb) {
  if (!verb.subjects.empty()) file.write(group + "/subjects", verb.subjects);
  if (!verb.objects.empty()) file.write(group + "/objects", verb.objects);
  for (const auto& [name, array] : verb.arrays) file.write_matrix(group + "/" + name, array);
}

Verb read_verb(const H5Reader& file, const std::string& group) {
  Verb verb;
  for (const std::string& name : file.list(group)) {
    const std::string path = group + "/" + name;
    if (name == "subjects" || name == "objects") {
      (name == "subjects" ? verb.subjects : verb.objects) = file.read<std::uint32_t>(path);
    } else {
      verb.arrays[name] = file.read_matrix(path);
    }
  }
  return verb;
}

void write_compose_settings(H5Writer& file, const ComposeSettings& settings) {
  for (const auto& [name, field] : kComposeAttributes) file.set_number(name, settings.*field);
  file.set_integer("backoff", static_cast<std::int64_t>(settings.backoff));
}

ComposeSettings read_compose_settings(const H5Reader& file) {
  ComposeSettings settings;
  for (const auto& [name, field] : kComposeAttributes) {
    if (file.has_attribute(name)) settings.*field = file.number(name);
  }
  if (file.has_attribute("backoff"))
    settings.backoff = static_cast<std::size_t>(file.integer("backoff"));
  return settings;
}

void write_phrase_model(H5Writer& file, const PhraseModel& model, const PhraseModelExport& what) {
  const Composer& composer = model.composer;
  file.set_text("format", std::string(kVerbsFormat));
  file.set_integer("format_version", kFormatVersion);
  if (what.settings) {
    file.set_text("model", composer.join.text());
    write_compose_settings(file, composer.settings);
  }
  file.set_integer("shared_space", composer.shared_space ? 1 : 0);
  file.set_integer("centred_targets", composer.centred_targets ? 1 : 0);
  file.set_integer("encoder_words", model.has_encoder_words ? 1 : 0);
  if (model.encoder) write_encoder_name(file, *model.encoder);
  write_space(file, *composer.words);
  if (!composer.word_mean.empty()) file.write("word_mean", composer.word_mean);
  if (model.pretrained) write_space(file, *model.pretrained(), "more_vectors", "more_labels");
  if (composer.background) write_verb(file, "background", *composer.background);
  if (composer.triples) write_model_triples(file, *composer.triples);

  const auto write_words = [&](const std::string& group, const Texts& keys,
                               const VerbLookup& load) {
    for (const std::string& key : keys) write_verb(file, group_of_word(group, key), *load(key));
  };
  const auto all = [](const auto& keys) { return keys ? keys->strings() : Texts(); };
  const Texts verbs = what.verbs.empty() ? all(composer.verb_keys) : what.verbs;
  if (what.expand) {
    write_whole_tensors(file, composer, verbs);
  } else {
    write_words("verbs", verbs, composer.verbs);
  }
  write_words("adjectives", all(composer.adjectives.keys), composer.adjectives.load);
  Texts intransitives = what.verbs.empty() ? all(composer.intransitives.keys) : what.verbs;
  std::erase_if(intransitives, [&](const auto& key) { return !composer.intransitives.has(key); });
  write_words("intransitives", intransitives, composer.intransitives.load);
}

}  // namespace syntagma
