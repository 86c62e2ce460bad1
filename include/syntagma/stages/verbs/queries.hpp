// Questions to the model of a finished run. They need its artifacts alone, not its job or corpus.
#pragma once

#include "syntagma/store/artifact.hpp"
#include "syntagma/verbs/composer.hpp"

namespace syntagma {

struct Nearby {
  std::string label;
  double cosine = 0;
};

/// Every member throws InputError for a phrase with a word or verb that the model lacks.
class TrainedModel {
 public:
  /// `run` is from artifacts_of_run(). A run with word vectors and no verb model composes by
  /// addition. Throws InputError if it has neither.
  explicit TrainedModel(std::vector<Artifact> run);

  /// The cosine. Throws InputError if the two lie in different spaces.
  double similarity(const Phrase& a, const Phrase& b) const;

  /// The words nearest to a word or to a phrase, nearest first, without the phrase's own. `tags`
  /// are the coarse tags to allow, or empty for all.
  std::vector<Nearby> nearest_words(const Phrase& phrase, std::size_t count,
                                    std::string_view tags) const;

  /// The run's triples nearest to a phrase with a verb, by similarity(). Only the `candidates`
  /// whose subject, verb and object are most like the phrase's are composed; 0 composes all.
  std::vector<Nearby> nearest_triples(const Phrase& phrase, std::size_t count,
                                      std::size_t candidates) const;

 private:
  const Artifact* last_of(std::string_view stage) const;
  Composer load() const;
  ComposedPhrase compose(const Phrase& phrase) const;
  std::vector<Phrase> shortlist(const Phrase& phrase, std::size_t candidates) const;

  std::vector<Artifact> run_;
  Composer composer_;
};

/// Whether the phrase has a verb and something more.
bool is_verb_phrase(const Phrase& phrase);

}  // namespace syntagma
