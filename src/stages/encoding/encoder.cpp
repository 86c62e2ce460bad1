#include "syntagma/stages/encoding/encoder.hpp"

#include <fmt/core.h>

#include <cmath>

#include "engine/named_inputs.hpp"

namespace syntagma {

const Key<std::string> kEncoderModel{"encoder.model",
                                     "",
                                     "A pretrained encoder: its name at Hugging Face, or a folder.",
                                     {.may_name_files = true}};
const Key<double> kEncoderLayer{
    "encoder.layer",
    -1,
    "The layer whose vectors are taken: 0 is the embeddings, and -1 the last.",
    {.min = -1000, .max = 1000}};
const Key<std::string> kEncoderDevice{
    "encoder.device", "cpu", "Where the model runs. Any other, such as cuda, needs transformers."};
const Key<Texts> kEncoderCommand{"encoder.command",
                                 {},
                                 "Your own encoder and its arguments, among which {input}, "
                                 "{output} and {texts} stand for files.",
                                 {.may_name_files = true}};
const Key<std::size_t> kEncoderBatch{
    "encoder.batch", 30'000, "About how many words one process of the encoder gets.", {.min = 1}};

namespace {

const Key<std::string> kEncoderVersion{"encoder.version", "",
                                       "The version of `command`; change it to encode again."};

double weight_bytes(const Encoder& encoder) {
  double bytes = 0;
  for (const auto& file : encoder.files)
    bytes += static_cast<double>(std::filesystem::file_size(file));
  return bytes;
}

}  // namespace

bool has_encoder(const Planner& planner) {
  return planner.is_set(kEncoderModel) || planner.is_set(kEncoderCommand);
}

Encoder plan_encoder(Planner& planner) {
  const std::string& model = planner.get(kEncoderModel);
  Encoder encoder{.command = planner.get(kEncoderCommand)};
  if (model.empty() == encoder.command.empty()) {
    throw InputError(planner.where(kEncoderModel),
                     model.empty() ? "an encoder's vectors are needed, and there is no encoder"
                                   : "[encoder] has both a model and a command",
                     "give one of encoder.model and encoder.command");
  }
  if (model.empty()) {
    for (auto& argument : encoder.command) argument = input_argument(planner, argument, false);
    encoder.version = planner.get(kEncoderVersion);
    return encoder;
  }
  const double layer = planner.get(kEncoderLayer);
  if (layer != std::round(layer))
    throw InputError(planner.where(kEncoderLayer), "a layer has a whole number", "-1 is the last");
  const EncoderSettings settings{named_input(planner.job(), model, true).value_or(model),
                                 static_cast<int>(layer), planner.get(kEncoderDevice)};
  const Location where = planner.where(kEncoderModel);
  encoder = *planner.once(
      "encoder", hash_bytes(fmt::format("{} {} {}", layer, settings.device, settings.model)),
      [&] { return installed_encoder(settings, where); });
  planner.add_to_digest(encoder.version);
  for (const auto& file : encoder.files) planner.file(file);
  return encoder;
}

double encoder_bytes(const Encoder& encoder) {
  return encoder.files.empty() ? 0 : 1.5e8 + 2 * weight_bytes(encoder);
}

double encoder_seconds_per_word(const Encoder& encoder) {
  return std::max(3e-4, 3e-12 * weight_bytes(encoder));
}

}  // namespace syntagma
