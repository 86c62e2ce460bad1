// Words of one argument: adjectives (Baroni and Zamparelli 2010) and intransitive verbs. Each is a
// matrix, fitted by ridge regression from its nouns (VerbExamples::subjects) to its phrases'
// vectors. It is kept as a Verb: in dual form as "A" and the nouns' rows, or as the factors "P" and
// "Q" of a lower rank.
#pragma once

#include "syntagma/verbs/models.hpp"

namespace syntagma {

/// `rank` is 0 for the full matrix. The phrase is Ms.
Verb fit_intransitive(const Training& training, std::size_t rank);
Matrix apply_intransitive(const Verb& verb, MatrixView<const float> words, const Matrix& subjects);

/// The phrase is unit(a + n) + Mn, so an adjective with few phrases stays near addition.
Verb fit_adjective(const Training& training, std::size_t rank);
Matrix apply_adjective(const Verb& adjective, MatrixView<const float> words,
                       std::span<const float> vector, const Matrix& nouns);

}  // namespace syntagma
