// Questions to a model. Each throws InputError for a phrase with a word or verb that it lacks.
#pragma once

#include "syntagma/corpus/triple_set.hpp"
#include "syntagma/verbs/composer.hpp"

namespace syntagma {

struct Nearby {
  std::string label;
  double cosine = 0;
};

/// Whether the phrase has a verb and something more.
bool is_verb_phrase(const Phrase& phrase);

/// The cosine. Throws InputError if the two lie in different spaces.
double similarity_or_refuse(const Composer& composer, const Phrase& a, const Phrase& b);

/// The words nearest to a word or to a phrase, nearest first, without the phrase's own. `tags` are
/// the coarse tags to allow, or empty for all.
std::vector<Nearby> nearest_words(const Composer& composer, const Phrase& phrase, std::size_t count,
                                  std::string_view tags);

/// The triples nearest to a phrase with a verb; of `trained_verbs` alone, if given. Only the
/// `candidates` whose words are most like the phrase's are composed; 0 composes all.
std::vector<Nearby> nearest_triples(const Composer& composer, const Phrase& phrase,
                                    std::size_t count, std::size_t candidates,
                                    const TripleSet& triples, const StringIndex* trained_verbs);

// The same for trees.
double similarity_or_refuse(const Composer& composer, const PhraseTree& a, const PhraseTree& b);
std::vector<Nearby> nearest_words(const Composer& composer, const PhraseTree& phrase,
                                  std::size_t count, std::string_view tags);
/// Among the composer's own triples. Throws InputError if it has none.
std::vector<Nearby> nearest_triples(const Composer& composer, const PhraseTree& phrase,
                                    std::size_t count, std::size_t candidates);

}  // namespace syntagma
