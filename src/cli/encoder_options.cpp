#include "cli/encoder_options.hpp"

#include <cmath>

#include "syntagma/process/process.hpp"

namespace syntagma {

void EncoderOptions::declare(Arguments& arguments, bool own_layer) {
  arguments.optional("--encoder", &model_, std::string(kEncoderModel.help));
  if (own_layer) arguments.optional("--layer", &layer_, std::string(kEncoderLayer.help));
  arguments.optional("--device", &device_, std::string(kEncoderDevice.help));
  arguments.optional("--encoder-command", &command_, std::string(kEncoderCommand.help));
  arguments.optional("--token-vectors", &file,
                     "A .npy or HDF5 file with a vector for each word of the trees");
}

void EncoderOptions::check() const {
  if (int{!model_.empty()} + int{!command_.empty()} + int{!file.empty()} > 1)
    throw InputError("the words' vectors have two sources",
                     "give one of --encoder, --encoder-command and --token-vectors");
  make_setting(kEncoderLayer, layer_);
  if (layer_ != std::round(layer_))
    throw InputError("a layer has a whole number", "-1 is the last");
}

void EncoderOptions::set_keys(Settings& settings) const {
  check();
  if (!command_.empty()) settings.set(kEncoderCommand, command_words(command_));
  if (model_.empty()) return;
  settings.set(kEncoderModel, model_);
  settings.set(kEncoderLayer, layer_);
  settings.set(kEncoderDevice, device_);
}

void EncoderOptions::add_vectors(std::span<Tree> trees, const std::optional<EncoderName>& stored,
                                 const Location& where) const {
  check();
  if (!file.empty()) return TokenVectorFile(file).add_all_vectors(trees);
  const EncoderSettings settings{model_, static_cast<int>(layer_), device_};
  const Encoder encoder = !command_.empty() ? Encoder{command_words(command_)}
                          : stored          ? encoder_named(*stored, settings, where)
                                            : installed_encoder(settings);
  encoder.add_vectors(trees);
}

}  // namespace syntagma
