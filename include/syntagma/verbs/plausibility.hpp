// How well a verb suits its subject and object. "The child draws a picture" is unlike "the child
// attracts a picture" chiefly because nobody says the second, which no cosine of sums can show.
#pragma once

#include "syntagma/verbs/verb.hpp"

namespace syntagma {

/// For each phrase, log mean_i w_i exp(β⟨s, s_i⟩) + log mean_i w_i exp(β⟨o, o_i⟩) over the triples
/// that `verb` keeps: a kernel estimate of the log density of such nouns with this verb. A noun
/// that is all zeros adds nothing.
std::vector<double> noun_log_density(const Verb& verb, MatrixView<const float> words,
                                     const Matrix& subjects, const Matrix& objects, double beta);

/// With r the ratio of the nouns' density under the verb to that under all verbs, prᵏ / (1 + prᵏ).
/// At k = 1 it is the chance that the nouns came from this verb and not from a random one, given
/// prior odds of p.
double plausibility(double verb_log_density, double background_log_density, double k, double p = 1);

}  // namespace syntagma
