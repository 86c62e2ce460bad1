#include "verbs/term_values.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/named_rows.hpp"
#include "verbs/centring.hpp"
#include "verbs/held_out.hpp"
#include "verbs/rows.hpp"
#include "verbs/word_matrices.hpp"

namespace syntagma {
namespace {

const VerbModel& model_named(std::string_view name) {
  return row_named(verb_models(), name, "verb model");
}

void take_length_of(std::span<const float> model, std::span<float> vector) {
  normalize(vector);
  scale_values(vector, static_cast<float>(std::sqrt(dot(model, model))));
}

std::optional<Verb> all_triples_of(const std::string& key, const Composer& composer) {
  if (!composer.triples || composer.settings.relative == 0) return {};
  const TripleSet& triples = *composer.triples;
  const auto verb = triples.words.find(key);
  if (!verb || *verb >= triples.verbs()) return {};
  VerbExamples examples =
      verb_examples(triples, hold_out(triples, *verb, 0).training, *composer.words, nullptr, 0);
  if (examples.subjects.empty()) return {};
  return Verb{std::move(examples.subjects), std::move(examples.objects)};
}

}  // namespace

LoadedFunctor::LoadedFunctor(const Functor& functor, Term::Kind kind, const Composer& composer)
    : functor(functor) {
  if (kind == Term::Kind::adjective) {
    matrix = composer.adjectives.load(functor.key);
  } else if (kind == Term::Kind::subject_gap || kind == Term::Kind::object_gap) {
    examples = all_triples_of(functor.key, composer);
  } else {
    if (kind == Term::Kind::intransitive) matrix = composer.intransitives.load(functor.key);
    if (functor.trained) verb = composer.verbs(functor.key);
    for (const std::string& key : functor.nearest) nearest.push_back(composer.verbs(key));
  }
}

TermValues::TermValues(const VerbModel& model, const PhraseTerms& terms, const Composer& composer)
    : model_(model), terms_(terms), composer_(composer), rows_(terms.terms.size()) {
  std::uint32_t rows = 0;
  for (std::size_t id = 0; id < rows_.size(); ++id) {
    if (terms.terms[id].kind != Term::Kind::word) rows_[id] = rows++;
  }
  values_ = Matrix(rows, composer.words->dimensions());
}

std::span<const float> TermValues::operator[](TermId id) const {
  const float* const word = terms_.terms[id].vector;
  return word != nullptr ? std::span(word, values_.cols()) : values_.row(rows_[id]);
}

std::span<const float> TermValues::mean() const {
  return model_.has(kFitsTargets) ? composer_.clause_offset() : std::span<const float>();
}

void TermValues::copy_phrase(TermId id, std::span<float> out) const {
  std::ranges::copy((*this)[id], out.begin());
  if (!mean().empty()) to_target_space(out, mean());
}

void TermValues::combine(TermId id) {
  const Term& term = terms_.terms[id];
  const std::span<const TermId> members = terms_.members_of(term);
  const std::span<float> out = slot(id);
  const bool conjoined = term.kind == Term::Kind::coordination;
  if (model_.has(kMultiplies) && !conjoined) {
    std::ranges::fill(out, 1.0F);
    for (const TermId member : members)
      std::ranges::transform(out, (*this)[member], out.begin(), std::multiplies{});
    return;
  }
  for (std::size_t i = 0; i < members.size(); ++i) {
    const auto member = (*this)[members[i]];
    const double length = conjoined ? std::sqrt(dot(member, member)) : 1;
    const double weight = conjoined || i + 1 == members.size() ? 1 : composer_.settings.modifier;
    if (length > 0) add_scaled(out, static_cast<float>(weight / length), member);
  }
  // A trained verb has seen bare nouns only, and expects their length.
  if (model_.fit != nullptr) take_length_of((*this)[conjoined ? members[0] : members.back()], out);
}

Matrix TermValues::arguments(std::span<const Term> batch, TermId Term::*side,
                             std::span<const float> absent) const {
  const std::size_t n = values_.cols();
  std::vector<float> nouns;
  nouns.reserve(batch.size() * n);
  for (const Term& term : batch) {
    const auto noun = term.*side != kNoTerm ? (*this)[term.*side] : absent;
    nouns.insert(nouns.end(), noun.begin(), noun.end());
    nouns.resize(nouns.size() + n - noun.size());
  }
  return {batch.size(), n, std::move(nouns)};
}

Matrix TermValues::clauses_by(const VerbModel& model, const Verb* verb,
                              std::span<const float> vector, std::span<const Term> batch) const {
  static const Verb kUntrained;
  const std::vector<float> zeros(values_.cols()),
      ones(model.has(kMultiplies) ? zeros.size() : 0, 1);
  const auto absent = [&](std::size_t side) {
    return model.fit != nullptr ? verb->arrays.at("typical").row(side) : std::span(ones);
  };
  return model.compose({verb != nullptr ? *verb : kUntrained, composer_.words->vectors,
                        vector.empty() ? zeros : vector, arguments(batch, &Term::first, absent(0)),
                        arguments(batch, &Term::second, absent(1)), composer_.settings});
}

Matrix TermValues::clauses(std::span<const Term> batch, const LoadedFunctor& loaded) const {
  const Space& words = *composer_.words;
  if (loaded.matrix && model_.has(kFitsTargets))
    return apply_intransitive(*loaded.matrix, words.vectors, arguments(batch, &Term::first));
  if (model_.fit == nullptr || loaded.verb)
    return clauses_by(model_, loaded.verb.get(), loaded.functor.vector, batch);
  if (composer_.is_wordwise(model_)) {
    Matrix sums = clauses_by(model_named("add"), nullptr, loaded.functor.vector, batch);
    for (std::size_t b = 0; b < batch.size(); ++b) to_target_space(sums.row(b), mean());
    return sums;
  }
  Matrix sum;
  for (const auto& verb : loaded.nearest) {
    Matrix own = unit_rows(clauses_by(model_, verb.get(), loaded.functor.vector, batch));
    if (sum.rows() > 0) add_scaled(own.values(), 1, sum.values());
    sum = std::move(own);
  }
  return unit_rows(std::move(sum));
}

Matrix TermValues::adjectives(std::span<const Term> batch, const LoadedFunctor& loaded) const {
  Matrix nouns = arguments(batch, &Term::first);
  if (model_.has(kMultiplies)) {
    multiply_rows(nouns, loaded.functor.vector);
    return nouns;
  }
  Matrix phrases =
      apply_adjective(*loaded.matrix, composer_.words->vectors, loaded.functor.vector, nouns);
  for (std::size_t b = 0; b < batch.size(); ++b) take_length_of(nouns.row(b), phrases.row(b));
  return phrases;
}

// The expected noun is the mean of those in the gap of the verb's triples, weighed as `exemplar`
// weighs them. The head is often a general word, and so counts less than the clause's other noun.
Matrix TermValues::relatives(std::span<const Term> batch, const LoadedFunctor& loaded) const {
  constexpr float kHeadShare = 0.5F;  // chosen on RELPRON's development set
  Matrix phrases = unit_rows(arguments(batch, &Term::first));
  if (!loaded.examples || model_.has(kMultiplies)) return phrases;
  std::vector<Term> clauses;
  for (const Term& term : batch) clauses.push_back(terms_.terms[term.first]);
  const Matrix subjects = gather_rows(composer_.words->vectors, loaded.examples->subjects);
  const Matrix objects = gather_rows(composer_.words->vectors, loaded.examples->objects);
  const bool of_subject = batch[0].kind == Term::Kind::subject_gap;
  Matrix affinity =
      multiply(unit_rows(arguments(clauses, &Term::first), of_subject ? kHeadShare : 1), subjects,
               Transpose::right);
  multiply_into(affinity, unit_rows(arguments(clauses, &Term::second), of_subject ? 1 : kHeadShare),
                objects, Transpose::right, 1, 1);
  for (std::size_t b = 0; b < batch.size(); ++b)
    exponentiate(affinity.row(b), composer_.settings.relative_beta);
  const Matrix expected = unit_rows(multiply(affinity, of_subject ? subjects : objects));
  add_scaled(phrases.values(), static_cast<float>(composer_.settings.relative), expected.values());
  return unit_rows(std::move(phrases));
}

void TermValues::apply(std::span<const TermId> ids, const LoadedFunctor& loaded) {
  std::vector<Term> batch;
  for (const TermId id : ids) batch.push_back(terms_.terms[id]);
  const Term::Kind kind = batch[0].kind;
  Matrix rows;
  if (kind == Term::Kind::adjective) {
    rows = adjectives(batch, loaded);
  } else if (kind == Term::Kind::subject_gap || kind == Term::Kind::object_gap) {
    rows = relatives(batch, loaded);
  } else if (composer_.is_wordwise(model_)) {
    rows = clauses(batch, loaded);
    for (std::size_t b = 0; model_.has(kFitsTargets) && b < ids.size(); ++b)
      to_word_space(rows.row(b), mean());
  } else {
    const VerbModel& plain = model_named(model_.has(kMultiplies) ? "multiply" : "add");
    rows = clauses_by(plain, nullptr, loaded.functor.vector, batch);
  }
  for (std::size_t b = 0; b < ids.size(); ++b) std::ranges::copy(rows.row(b), slot(ids[b]).begin());
}

}  // namespace syntagma
