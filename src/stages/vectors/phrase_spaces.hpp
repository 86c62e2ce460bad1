// The vectors that verbs, adjectives and intransitive verbs are fitted to. Such a stage has a row
// for each triple of its set; or else it lists, as "triple_rows", those that have one.
#pragma once

#include "syntagma/corpus/triple_set.hpp"
#include "syntagma/stages/vectors/vectors.hpp"
#include "verbs/held_out.hpp"

namespace syntagma {

/// A stage "pairs", and the stage "triples" of its job. That may be null for adjectives.
struct PairSource {
  const Stage& pairs;
  TripleForm form;
  const Stage* triples;
};

/// The stage "pair-vectors". An adjective's phrases lie in the words' space, and an intransitive
/// verb's in the triples'.
const Stage& plan_pair_space(Planner& planner, const PairSource& source);

// Those of each method. `context` is as for plan_count_words_in().
const Stage& plan_count_pairs(Planner& planner, const PairSource& source);
const Stage& plan_count_pairs_in(Planner& planner, const PairSource& source,
                                 const std::string& context);
const Stage& plan_pv_pairs(Planner& planner, const PairSource& source);
const Stage& plan_file_pairs(Planner& planner, const PairSource& source);
const Stage& plan_encoder_pairs(Planner& planner, const PairSource& source);

const Stage& plan_encoder_words(Planner& planner, const WantedWords& wanted);
const Stage& plan_encoder_triples(Planner& planner, const Stage& triples);
extern const Key<std::size_t> kEncodedPerVerb;

/// From `vectors.targets`, for a stage "triples" or "pairs".
extern const Key<Paths> kVectorTargets;
const Stage& plan_given_targets(Planner& planner, const Stage& phrases, TripleForm form);

/// The most triples of a verb that have a target. It does not enter the stage's key.
std::size_t most_targets_per_verb(Planner& planner);

/// Whether the words are those of `vectors.path` alone, and a model is to keep all of that file.
bool keeps_pretrained_words(Planner& planner);

/// Those among the rows `first` to `end` of the triples; if `centred`, by the mean of all.
TripleTargets load_targets(const Artifact& space, std::uint32_t first, std::uint32_t end,
                           bool centred);

}  // namespace syntagma
