// The stages that index where a count matrix's rows occur; row_counts.hpp reads them.
// Weighting and dimensions come later, so a sweep over them indexes once.
#pragma once

#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {

/// The frequent words. `context` stands in for `vectors.context`, unless it is empty.
const Stage& plan_word_contexts(Planner& planner, const std::string& context);

/// The wanted words of the same corpus that are not rows of `frequent`, with the same columns.
const Stage& plan_rare_word_contexts(Planner& planner, const Stage& frequent,
                                     const WantedWords& wanted);

const Stage& plan_triple_contexts(Planner& planner, const Stage& triples);

/// The corpus that one of these stages indexes.
const Stage& corpus_of(const Stage& contexts);

}  // namespace syntagma
