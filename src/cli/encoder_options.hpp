// The flags that give the words of trees vectors of their own.
#pragma once

#include "cli/key_flags.hpp"
#include "syntagma/stages/encoding/encoder.hpp"

namespace syntagma {

class EncoderOptions {
 public:
  /// With `own_layer`, the layer is no stored model's to say.
  void declare(Arguments& arguments, bool own_layer = true);
  bool given() const { return !model_.empty() || !command_.empty() || !file.empty(); }

  /// For a command with stages: sets the keys of [encoder]. Throws InputError if flags conflict.
  void set_keys(Settings& settings) const;
  /// For any other: encodes the trees now, by default with the encoder that a model has `stored`.
  void add_vectors(std::span<Tree> trees, const std::optional<EncoderName>& stored = {},
                   const Location& where = {}) const;

  std::string file;  ///< --token-vectors

 private:
  void check() const;

  std::string model_, command_, device_ = "cpu";
  double layer_ = -1;
};

}  // namespace syntagma
