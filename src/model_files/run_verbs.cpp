#include "syntagma/model_files/run_verbs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "syntagma/model_files/spaces.hpp"

namespace syntagma {
namespace {

std::shared_ptr<const TrainedVerbs> index_of(const Artifact* artifact) {
  return artifact != nullptr ? std::make_shared<const TrainedVerbs>(*artifact) : nullptr;
}

TrainedWords trained_words_of(const std::shared_ptr<const TrainedVerbs>& trained) {
  if (!trained) return {};
  return {{trained, &trained->keys()}, [trained](const std::string& key) {
            const auto verb = trained->keys().find(key);
            return verb ? std::make_shared<const Verb>(trained->load(*verb)) : nullptr;
          }};
}

}  // namespace

const Artifact* last_artifact_of(std::span<const Artifact> run, std::string_view stage) {
  const auto found = std::ranges::find(run.rbegin(), run.rend(), stage, &Artifact::stage);
  return found == run.rend() ? nullptr : &*found;
}

TrainedVerbs::TrainedVerbs(Artifact verbs) : artifact_(std::move(verbs)) {
  const ResultTable index = artifact_.result().read_table("index");
  keys_ = StringIndex(index.texts("verb"));
  numbers_ = index.integers("number");
  parts_ = index.integers("part");
  triples_ = index.integers("triples");
}

Verb TrainedVerbs::load(std::uint32_t verb) const {
  return read_verb(artifact_.part(static_cast<std::size_t>(parts_.at(verb))),
                   fmt::format("verbs/{}", numbers_[verb]));
}

std::shared_ptr<const Verb> TrainedVerbs::background() const {
  const H5Reader result = artifact_.result();
  if (!result.has("background")) return nullptr;
  return std::make_shared<const Verb>(read_verb(result, "background"));
}

Composer read_composer(const Join& join, const ComposeSettings& settings, const Artifact& words,
                       const Artifact* verbs, const RunReaders& read) {
  const auto index = index_of(verbs);
  const TrainedWords trained = trained_words_of(index);
  Composer composer{.words = read.words(words),
                    .join = join,
                    .settings = settings,
                    .verbs = trained.load,
                    .verb_keys = trained.keys};
  const H5Reader stored = words.result();
  if (stored.has("word_mean")) composer.word_mean = stored.read<float>("word_mean");
  if (verbs == nullptr) return composer;
  composer.background = index->background();
  composer.shared_space = stored.has("encoder") && verbs->result().has_attribute("encoder_targets");
  composer.centred_targets = verbs->result().has_attribute("centred_targets");
  return composer;
}

PhraseModel read_phrase_model(const Join& join, const ComposeSettings& settings,
                              std::span<const Artifact> parts, const RunReaders& read) {
  const Artifact* words = last_artifact_of(parts, "word-vectors");
  if (words == nullptr) {
    throw InputError(
        "the run has no word vectors",
        "use the output of a job with [vectors]; or, if its job has verbs.path, that file");
  }
  PhraseModel model{read_composer(join, settings, *words, last_artifact_of(parts, "verbs"), read),
                    read_encoder_name(words->result())};
  model.has_encoder_words = model.encoder.has_value();
  Composer& composer = model.composer;
  composer.adjectives = trained_words_of(index_of(last_artifact_of(parts, "adjectives")));
  composer.intransitives = trained_words_of(index_of(last_artifact_of(parts, "intransitives")));
  if (const Artifact* triples = last_artifact_of(parts, "triples"))
    composer.triples = read.triples(*triples);
  if (const Artifact* texts = last_artifact_of(parts, "text-vectors"))
    model.encoder = read_encoder_name(texts->result());
  if (const Artifact* all = last_artifact_of(parts, "model-vectors"))
    model.use_pretrained([all = *all, read] { return read.words(all); });
  return model;
}

PhraseModel read_run_model(std::span<const Artifact> run, const RunReaders& read) {
  const Artifact* scores = last_artifact_of(run, "phrase-scores");
  if (scores == nullptr) return read_phrase_model(Join("add"), {}, run, read);
  const H5Reader result = scores->result();
  const std::vector<Artifact> parents = scores->parents();
  for (const char* stage : {"verbs", "adjectives", "intransitives"}) {
    if (last_artifact_of(parents, stage) != nullptr && last_artifact_of(run, stage) == nullptr) {
      throw InputError(fmt::format("this run's {} were not kept", stage),
                       "run it again with --set output.keep_models=true");
    }
  }
  return read_phrase_model(Join(result.text("model")), read_compose_settings(result), run, read);
}

void open_with(PhraseModel& model, const ComposeOverrides& overrides, const Location& where) {
  model.keep_loaded();
  model.composer.settings = overrides.applied_to(model.composer.settings);
  if (!overrides.model.empty()) model.composer.join = Join(overrides.model);
  require_trained(model.composer, where);
}

}  // namespace syntagma
