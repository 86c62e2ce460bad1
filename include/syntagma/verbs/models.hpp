// The table of verb models. A new model is a function or two and one line in models.cpp.
#pragma once

#include <string_view>

#include "syntagma/verbs/verb.hpp"

namespace syntagma {

/// Settings that act when a phrase is composed, so that changing them trains nothing again.
struct ComposeSettings {
  double beta = 4;           ///< how sharply `exemplar` prefers the most similar triples
  double modifier = 1;       ///< the weight of an adjective beside its noun
  double plausibility = 0;   ///< the k of plausibility.hpp, which also reads beta; 0 for none
  double relative = 1;       ///< the weight of the noun that a relative clause expects
  double relative_beta = 8;  ///< the β with which that noun is found
  /// So many nearest verbs stand in for an untrained one, or addition does if the model is
  /// wordwise. With 0 such a phrase is not composed.
  std::size_t backoff = 0;
  /// Whether modifiers, conjuncts and names without a vector are left out of their phrase.
  bool skip_unknown = false;
  double plausibility_odds = 1;  ///< the p of plausibility.hpp
};

/// What a model is fitted to.
struct Training {
  const VerbExamples& examples;
  MatrixView<const float> words;
  std::span<const float> vector;  ///< the verb's own; zeros if it has none
  const FitSettings& settings;
};

/// B phrases of one verb.
struct PhraseBatch {
  const Verb& verb;
  MatrixView<const float> words;
  std::span<const float> vector;  ///< the verb's own; zeros if it has none
  Matrix subjects, objects;       ///< B × N
  const ComposeSettings& settings;
};

struct VerbShape {
  std::size_t triples, nouns, targets, rank;  ///< M, N, S and a CP tensor's rank
};

/// What a model uses or does; a model has a sum of these.
enum VerbTrait : unsigned {
  kNeedsVector = 1,  ///< it cannot do without the verb's own vector
  kFitsTargets = 2,  ///< it is fitted to the triples' vectors, and its phrases lie in their space
  kWordwise = 4,     ///< its phrases lie in the words' space
  kMultiplies = 8,   ///< it joins words by their product, not their sum
  kHasSolver = 16,   ///< it reads FitSettings::solver, and is a tensor
  kHasRank = 32,     ///< it reads FitSettings::rank
  kHasBeta = 64,     ///< it reads ComposeSettings::beta
  kOuter = 128,      ///< its phrases are outer products, of N² numbers
  kEncodes = 256,    ///< it is an encoder of the phrase's text, and has no `compose`
};

struct VerbModel {
  std::string_view name;
  unsigned traits;
  /// Adds the model's arrays to a verb; null for a model that needs no triples.
  void (*fit)(const Training&, Verb&);
  /// One row for each phrase.
  Matrix (*compose)(const PhraseBatch&);
  /// The numbers that define one verb, beyond the word vectors.
  std::size_t (*parameters)(const VerbShape&);

  bool has(VerbTrait trait) const { return (traits & trait) != 0; }
};

std::span<const VerbModel> verb_models();

/// Whether the verb was trained for this model, or for one that keeps the same arrays.
bool has_arrays_of(const VerbModel& model, const Verb& verb);

/// The tensor of a verb that was trained as `cp` or `full` (`cp`, if as both), N² × S as in
/// full.hpp; empty for any other. With linear terms, N counts the constant.
Matrix expand_tensor(const Verb& verb, MatrixView<const float> words);

}  // namespace syntagma
