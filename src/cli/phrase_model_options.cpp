#include "cli/phrase_model_options.hpp"

#include "stages/vectors/encoder/text_encoding.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/job/settings.hpp"
#include "syntagma/process/process.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {

void PhraseModelOptions::declare(Arguments& arguments) {
  arguments.required("MODEL", &path,
                     "An exported verb model, or a job's output folder or results.h5");
  arguments.optional("--run", &run,
                     "best, best:BENCHMARK, a run's id, or KEY=VALUE,... of its swept settings");
  arguments.optional("--model", &overrides.model, "As verbs.model, in place of the model's own");
  arguments.optional("--beta", &overrides.beta, "The same for verbs.beta");
  arguments.optional("--modifier-weight", &overrides.modifier_weight,
                     "The same for verbs.modifier_weight");
  arguments.optional("--plausibility", &overrides.plausibility, "The same for verbs.plausibility");
  arguments.optional("--backoff", &overrides.backoff,
                     "So many nearest verbs stand in for an untrained one; 0 for none");
  arguments.optional("--encoder", &encoder, "Where the model's encoder is now: its name or folder");
  arguments.optional("--encoder-command", &encoder_command,
                     "Your own encoder, if the model was trained with one");
  arguments.optional("--device", &device, "Where the encoder runs");
}

std::vector<Artifact> PhraseModelOptions::artifacts() const {
  if (!is_phrase_model_file(path)) return artifacts_of_run(path, run);
  if (!run.empty()) throw InputError({path}, "an exported model has no runs", "leave out --run");
  return {};
}

PhraseModel PhraseModelOptions::open(std::span<const Artifact> artifacts) const {
  const auto check = [](const char* key, const auto& value) {
    if (value) make_setting(*find_key(key), *value);
  };
  check("verbs.beta", overrides.beta);
  check("verbs.modifier_weight", overrides.modifier_weight);
  check("verbs.plausibility", overrides.plausibility);
  check("verbs.backoff", overrides.backoff);
  const bool is_file = is_phrase_model_file(path);
  PhraseModel model = is_file ? open_phrase_model(path, overrides) : load_phrase_model(artifacts);
  if (!is_file) open_with(model, overrides, {path});
  if (!model.encoder && encoder.empty() && encoder_command.empty()) return model;
  model.use_encoder([options = *this, name = model.encoder,
                     found = std::make_shared<std::optional<Encoder>>()](auto texts) {
    const EncoderSettings settings{.model = options.encoder, .device = options.device};
    if (!*found) {
      *found = !options.encoder_command.empty() ? Encoder{command_words(options.encoder_command)}
               : name                           ? encoder_named(*name, settings, {options.path})
                                                : installed_encoder(settings);
    }
    return encode_spaced_texts(**found, texts);
  });
  return model;
}

}  // namespace syntagma
