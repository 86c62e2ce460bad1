// From the words of a phrase to its vector, with any join of verb models.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>

#include "syntagma/core/space.hpp"
#include "syntagma/verbs/join.hpp"

namespace syntagma {

/// Keys of words, in order: {"big::j", "dog::n", "chase::v", "cat::n"}. The words before the first
/// verb are its subject and those after it its object, each with its noun last; either may be
/// absent. A phrase without a verb is the sum of its words (the product, for `multiply`), and a
/// single word is its vector. A word without a tag takes the one that comes first in the vectors.
using Phrase = std::vector<std::string>;

struct ComposedPhrase {
  std::vector<float> vector;         ///< empty if anything is missing
  std::vector<std::string> missing;  ///< words without a vector, and verbs without triples
  bool wordwise = false;             ///< whether it can be compared with single words
  double plausibility = 1;  ///< from 0 to 1, if the settings ask for it and there is a verb
};

/// The cosine times both plausibilities, though a phrase is wholly like itself. None if either
/// phrase is missing, or if they lie in different spaces.
std::optional<double> phrase_similarity(const ComposedPhrase& a, const ComposedPhrase& b);

/// The row of a word's key. Keys with and without tags stand in for each other.
std::optional<std::uint32_t> find_word(const Space& words, std::string_view key);

/// The trained verb of a key such as "write::v"; null if there is none.
using VerbLookup = std::function<std::shared_ptr<const Verb>(const std::string& key)>;

/// The models that a Composer needs trained, as Join::trained_models() names them.
std::string trained_models(const Join& join, const ComposeSettings& settings);

struct PairSimilarities {
  std::vector<std::optional<double>> similarities;
  std::set<std::string> missing;
};

struct Composer {
  std::shared_ptr<const Space> words;
  Join join;
  ComposeSettings settings;
  VerbLookup verbs;  ///< may be empty if no model is trained
  /// For plausibility: a sample of all verbs' triples.
  std::shared_ptr<const Verb> background;

  /// Looks each verb up once, and composes its phrases as one batch.
  std::vector<ComposedPhrase> compose(std::span<const Phrase> phrases) const;

  /// Of phrases 0 and 1, 2 and 3, and so on, in bounded memory.
  PairSimilarities compare(std::span<const Phrase> phrases) const;
};

}  // namespace syntagma
