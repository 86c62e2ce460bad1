// A batch of trees as terms: words are looked up and every fallback is decided here, so that what
// is left is arithmetic that can be grouped by verb.
#pragma once

#include "syntagma/verbs/composer.hpp"

namespace syntagma {

using TermId = std::uint32_t;
inline constexpr TermId kNoTerm = UINT32_MAX;

/// A verb or an adjective of the batch.
struct Functor {
  std::string key;
  std::span<const float> vector;     ///< empty if it has none
  bool trained = false;              ///< as a transitive verb
  bool intransitive = false;         ///< it has a matrix as a verb
  std::vector<std::string> nearest;  ///< trained verbs, if a clause backs off to them
};

/// A vector in the words' space, or one of a phrase's main clauses.
struct Term {
  enum class Kind : std::uint8_t {
    word,          ///< `vector`
    modified,      ///< members: the modifiers, then their head
    coordination,  ///< members: the conjuncts
    adjective,     ///< the functor's matrix on the noun `first`
    clause,        ///< the functor with the subject `first` and the object `second`, or without
    intransitive,  ///< the same, where the functor's matrix applies
    subject_gap,   ///< the clause `first`, and the subject that it expects
    object_gap,    ///< the clause `first`, and the object that it expects
  };
  Kind kind = Kind::word;
  std::uint32_t level = 0;  ///< above that of each term that it is made of
  std::uint32_t functor = 0;
  TermId first = kNoTerm, second = kNoTerm;  ///< or the range of its members
  const float* vector = nullptr;
};

struct MainClause {
  Term term;
  std::uint32_t phrase;
};

struct PhraseTerms {
  std::vector<Functor> functors;
  std::vector<Term> terms;
  std::vector<TermId> members;
  std::vector<MainClause> clauses;
  Matrix more_words;  ///< which terms and functors point into

  // By phrase.
  std::vector<TermId> nouns;  ///< the term of a phrase without a clause
  std::vector<std::uint32_t> clause_counts;
  std::vector<Coverage> covered;
  std::vector<std::pair<std::size_t, std::string>> missing;

  std::span<const TermId> members_of(const Term& term) const {
    return std::span(members).subspan(term.first, term.second - term.first);
  }
};

PhraseTerms terms_of(std::span<const PhraseTree> phrases, const Composer& composer);

}  // namespace syntagma
