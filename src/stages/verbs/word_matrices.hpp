// The stages "adjectives" and "intransitives". Their artifacts are laid out as that of "verbs", so
// TrainedVerbs reads them.
#pragma once

#include "stages/vectors/phrase_spaces.hpp"

namespace syntagma {

/// Whether [phrases] asks for matrices of adjectives, or of intransitive verbs.
bool wants_matrices(Planner& planner, TripleForm form);

/// `targets` is from plan_pair_space().
const Stage& plan_word_matrices(Planner& planner, TripleForm form, const Stage& words,
                                const Stage& pairs, const Stage& targets);

/// As load_targets(), but an adjective's are always centred as the words are.
TripleTargets load_pair_targets(const Artifact& targets, const Artifact& words,
                                const TripleSet& pairs, std::uint32_t first, std::uint32_t end,
                                bool centred);

}  // namespace syntagma
