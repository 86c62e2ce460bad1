// Opens an exported verb model, of this release or of 0.1.
#include <fmt/ranges.h>

#include <algorithm>

#include "model_files/verb_groups.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/model_files/spaces.hpp"
#include "syntagma/model_files/verbs.hpp"
#include "syntagma/store/sealed.hpp"

namespace syntagma {
namespace {

using SharedFile = std::shared_ptr<const H5Reader>;

InputError malformed_model(const H5Reader& file, const std::string& part) {
  return {{file.path()},
          fmt::format("/{} does not fit the rest of the model", part),
          "export the model again"};
}

/// Row numbers are checked here, and the shapes of products when they are taken.
std::shared_ptr<const Verb> read_checked_verb(const H5Reader& file, const std::string& group,
                                              const Space& words) {
  Verb verb = read_verb(file, group);
  const auto in_range = [&](const auto& rows) {
    return rows.empty() || std::ranges::max(rows) < words.vectors.rows();
  };
  const auto shaped = [&](const char* name, const auto& fits) {
    return !verb.arrays.contains(name) || fits(verb.arrays.at(name));
  };
  if (!in_range(verb.subjects) || !in_range(verb.objects) ||
      (!verb.objects.empty() && verb.objects.size() != verb.subjects.size()) ||
      !shaped("typical",
              [&](auto& m) { return m.rows() == 2 && m.cols() == words.dimensions(); }) ||
      !shaped("constant", [](auto& m) { return m.values().size() == 1; }) ||
      !shaped("A", [&](auto& m) { return m.rows() <= verb.subjects.size(); })) {
    throw malformed_model(file, group);
  }
  return std::make_shared<const Verb>(std::move(verb));
}

TrainedWords words_in_groups(const SharedFile& file, const std::string& parent,
                             const std::shared_ptr<const Space>& words) {
  if (!file->has(parent)) return {};
  auto keys = std::make_shared<StringIndex>();
  for (const std::string& name : file->list(parent)) keys->intern(word_of_group(name));
  if (keys->size() == 0) return {};
  return {keys, [=](const std::string& key) {
            return keys->find(key) ? read_checked_verb(*file, group_of_word(parent, key), *words)
                                   : nullptr;
          }};
}

/// The file has no typical nouns for them, so the mean word stands in.
TrainedWords whole_tensors(const SharedFile& file, const Space& words) {
  const auto keys = std::make_shared<const StringIndex>(file->read_strings("verbs"));
  const Shape shape = file->shape("tensors");
  if (shape.size() != 4 || shape[0] != keys->size()) throw malformed_model(*file, "tensors");
  Verb common{.arrays = {{"typical", Matrix(2, words.dimensions())}}};
  Matrix& typical = common.arrays["typical"];
  for (std::size_t r = 0; r < 2 * words.vectors.rows(); ++r)
    add_scaled(typical.row(r % 2), 1, words.vectors.row(r / 2));
  normalize_rows(typical);
  if (file->has_attribute("constant"))
    common.arrays["constant"] = Matrix(1, 1, {static_cast<float>(file->number("constant"))});
  return {keys, [=](const std::string& key) -> std::shared_ptr<const Verb> {
            const auto i = keys->find(key);
            if (!i) return nullptr;
            const std::size_t s = shape[1], nn = shape[2] * shape[3];
            const auto cells =
                file->read_slab<float>("tensors", {*i, 0, 0, 0}, {1, s, shape[2], shape[3]});
            auto verb = std::make_shared<Verb>(common);
            Matrix& tensor = verb->arrays["V"] = Matrix(nn, s);
            for (std::size_t c = 0; c < cells.size(); ++c) tensor(c % nn, c / nn) = cells[c];
            return verb;
          }};
}

std::shared_ptr<const TripleSet> read_model_triples(const H5Reader& file) {
  auto set = std::make_shared<TripleSet>();
  set->words = StringIndex(file.read_strings("triples/words"));
  const auto cells = file.read_matrix<std::uint32_t>("triples/rows");
  set->starts.clear();
  for (std::uint32_t r = 0; r < cells.rows(); ++r) {
    if (cells.cols() != 4 || std::ranges::max(cells.row(r).first(3)) >= set->words.size())
      throw malformed_model(file, "triples");
    if (cells(r, 1) == set->starts.size()) set->starts.push_back(r);
    if (cells(r, 1) + 1 != set->starts.size()) throw malformed_model(file, "triples");
    set->rows.push_back({{cells(r, 0), cells(r, 1), cells(r, 2)}, cells(r, 3)});
  }
  set->starts.push_back(static_cast<std::uint32_t>(cells.rows()));
  return set;
}

/// The trained models that the first verb's arrays allow.
Texts models_allowed(const Composer& composer) {
  Texts names;
  if (!composer.verb_keys) return names;
  const auto verb = composer.verbs(std::string((*composer.verb_keys)[0]));
  for (const VerbModel& model : verb_models()) {
    if (model.fit != nullptr && has_arrays_of(model, *verb)) names.emplace_back(model.name);
  }
  return names;
}

}  // namespace

ComposeSettings ComposeOverrides::applied_to(ComposeSettings settings) const {
  settings.beta = beta.value_or(settings.beta);
  settings.modifier = modifier_weight.value_or(settings.modifier);
  settings.plausibility = plausibility.value_or(settings.plausibility);
  settings.plausibility_odds = plausibility_odds.value_or(settings.plausibility_odds);
  settings.relative = relative_weight.value_or(settings.relative);
  settings.relative_beta = relative_beta.value_or(settings.relative_beta);
  settings.backoff = backoff.value_or(settings.backoff);
  return settings;
}

void require_trained(const Composer& composer, const Location& where) {
  const Texts allowed = models_allowed(composer);
  for (const ModelShare& share : composer.join.shares()) {
    if (share.model->fit == nullptr || std::ranges::count(allowed, share.model->name) > 0) continue;
    throw InputError(where,
                     fmt::format("its verbs were not trained for the model {}", share.model->name),
                     fmt::format("name one of {}{}add, multiply", fmt::join(allowed, ", "),
                                 allowed.empty() ? "" : ", "));
  }
  if (composer.settings.plausibility > 0 &&
      (!composer.background || std::ranges::count(allowed, "exemplar") == 0)) {
    throw InputError(where, "its verbs did not keep their triples, which plausibility needs",
                     "train them with verbs.plausibility, or leave it at 0");
  }
}

bool is_phrase_model_file(const std::filesystem::path& path) {
  if (!is_regular_file(path) || !H5Reader::recognises(path)) return false;
  try {
    const H5Reader file(path);
    return file.has_attribute("format") && file.text("format") == kVerbsFormat;
  } catch (const std::runtime_error&) {
    throw InputError({path}, "is damaged or cut short", "copy or export it again");
  }
}

void require_phrase_model_file(const std::filesystem::path& path) {
  if (is_phrase_model_file(path)) return;
  throw InputError({path}, exists(path) ? "is not a verb model" : "there is no such file",
                   "make one with `syntagma export OUT --stage verbs -o FILE`");
}

PhraseModel open_phrase_model(const std::filesystem::path& path,
                              const ComposeOverrides& overrides) {
  const Location where{path};
  require_phrase_model_file(path);
  const auto file = std::make_shared<const H5Reader>(path);
  require_known_format(path, file->integer("format_version"));
  const auto words = std::make_shared<const Space>(read_space(*file));
  if (words->labels.size() != words->vectors.rows()) throw malformed_model(*file, "labels");
  const auto flag = [&](const char* name) {
    return file->has_attribute(name) && file->integer(name) != 0;
  };
  const TrainedWords verbs =
      file->has("tensors") ? whole_tensors(file, *words) : words_in_groups(file, "verbs", words);
  PhraseModel model{
      .composer = {.words = words,
                   .join = Join("add"),
                   .settings = overrides.applied_to(read_compose_settings(*file)),
                   .verbs = verbs.load,
                   .background = file->has("background")
                                     ? read_checked_verb(*file, "background", *words)
                                     : nullptr,
                   .verb_keys = verbs.keys,
                   .adjectives = words_in_groups(file, "adjectives", words),
                   .intransitives = words_in_groups(file, "intransitives", words),
                   .triples = file->has("triples") ? read_model_triples(*file) : nullptr,
                   .shared_space = flag("shared_space"),
                   .centred_targets = flag("centred_targets")},
      .encoder = read_encoder_name(*file),
      .has_encoder_words = flag("encoder_words")};
  Composer& composer = model.composer;
  if (file->has("word_mean")) composer.word_mean = file->read<float>("word_mean");
  if (file->has("more_vectors")) {
    model.use_pretrained([file] {
      return std::make_shared<const Space>(read_space(*file, "more_vectors", "more_labels"));
    });
  }
  model.keep_loaded();

  if (!overrides.model.empty()) {
    composer.join = Join(overrides.model);
  } else if (file->has_attribute("model") && !file->has("tensors")) {
    composer.join = Join(file->text("model"), where);
  } else if (const Texts allowed = models_allowed(composer); allowed.size() == 1) {
    composer.join = Join(allowed[0]);
    composer.settings.plausibility = overrides.plausibility.value_or(0);
  } else {
    throw InputError(
        where,
        fmt::format("it does not name its model, and its arrays allow {}",
                    fmt::join(allowed, ", ")),
        "name the model, and any setting that was not the default, with --model or verbs.model");
  }
  require_trained(composer, where);
  return model;
}

}  // namespace syntagma
