// A model that can be kept: a composer, and what it needs for words that it was not trained with.
#pragma once

#include "syntagma/verbs/composer.hpp"

namespace syntagma {

/// For bulk composition, so many nearest verbs stand in for an untrained one.
inline constexpr std::size_t kBulkBackoff = 3;

struct PhraseModel {
  Composer composer;
  /// Set if the words are an encoder's, or the join has the model `encoder`.
  std::optional<EncoderName> encoder;
  bool has_encoder_words = false;  ///< so the encoder gives any other word a vector too
  /// Loads every word of a pretrained file, for vector_of_word(); empty if there is none.
  std::function<std::shared_ptr<const Space>()> pretrained;

  /// Whether nothing can be composed before use_encoder().
  bool needs_encoder() const { return composer.join.any(kEncodes); }
  /// `encode` gives the unit vector of each text, as `encoder` does.
  void use_encoder(const RowSource& encode);
  /// Sets `pretrained`. It is called once, when a word is first missed.
  void use_pretrained(std::function<std::shared_ptr<const Space>()> load);
  /// From now on a trained word is loaded once and kept. The copies of a model share them.
  void keep_loaded();

  /// A composer that does what it can of each phrase; ComposedRows::covered says how much.
  Composer in_bulk(std::size_t backoff = kBulkBackoff) const;
};

}  // namespace syntagma
