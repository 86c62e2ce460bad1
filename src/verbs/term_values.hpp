// The arithmetic of one model on a batch's terms.
#pragma once

#include "verbs/phrase_terms.hpp"

namespace syntagma {

/// What is loaded for one kind of term of one functor, for all the models to use.
struct LoadedFunctor {
  LoadedFunctor(const Functor& functor, Term::Kind kind, const Composer& composer);

  const Functor& functor;
  std::shared_ptr<const Verb> verb, matrix;
  std::vector<std::shared_ptr<const Verb>> nearest;
  std::optional<Verb> examples;  ///< for a gap: all the verb's triples
};

class TermValues {
 public:
  TermValues(const VerbModel& model, const PhraseTerms& terms, const Composer& composer);

  const VerbModel& model() const { return model_; }
  std::span<const float> operator[](TermId id) const;
  /// The value of a whole phrase, where it can be compared with the model's wordwise clauses.
  void copy_phrase(TermId id, std::span<float> out) const;

  /// Of a term with members, once they have their values.
  void combine(TermId id);
  /// Of terms of one kind and one functor, once their parts have their values.
  void apply(std::span<const TermId> ids, const LoadedFunctor& loaded);
  /// Clauses of one kind and one verb, in the model's own space.
  Matrix clauses(std::span<const Term> batch, const LoadedFunctor& loaded) const;

  /// The subjects (&Term::first) or objects of clauses; `absent` stands for one that is not there,
  /// and if it is empty, zeros.
  Matrix arguments(std::span<const Term> batch, TermId Term::*side,
                   std::span<const float> absent = {}) const;

 private:
  /// Composer::word_mean, if this model's clauses are not centred as the words are.
  std::span<const float> mean() const;
  std::span<float> slot(TermId id) { return values_.row(rows_[id]); }
  Matrix clauses_by(const VerbModel& model, const Verb* verb, std::span<const float> vector,
                    std::span<const Term> batch) const;
  Matrix adjectives(std::span<const Term> batch, const LoadedFunctor& loaded) const;
  Matrix relatives(std::span<const Term> batch, const LoadedFunctor& loaded) const;

  const VerbModel& model_;
  const PhraseTerms& terms_;
  const Composer& composer_;
  std::vector<std::uint32_t> rows_;  ///< by term, in `values_`; a word has none
  Matrix values_;
};

}  // namespace syntagma
