// Questions to the model of a finished run. They need its artifacts alone, not its job or corpus.
#pragma once

#include "syntagma/store/artifact.hpp"
#include "syntagma/verbs/composer.hpp"
#include "syntagma/verbs/nearest.hpp"

namespace syntagma {

/// The functions of verbs/nearest.hpp, on a stored model.
class TrainedModel {
 public:
  /// `run` is from artifacts_of_run(). A run with word vectors and no verb model composes by
  /// addition. Throws InputError if it has neither.
  explicit TrainedModel(std::vector<Artifact> run);

  double similarity(const Phrase& a, const Phrase& b) const {
    return similarity_or_refuse(composer_, a, b);
  }
  std::vector<Nearby> nearest_words(const Phrase& phrase, std::size_t count,
                                    std::string_view tags) const {
    return syntagma::nearest_words(composer_, phrase, count, tags);
  }
  std::vector<Nearby> nearest_triples(const Phrase& phrase, std::size_t count,
                                      std::size_t candidates) const;

 private:
  std::vector<Artifact> run_;
  Composer composer_;
};

}  // namespace syntagma
