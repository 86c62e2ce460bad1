// From the words of a phrase to its vector, with any join of verb models.
#pragma once

#include <functional>
#include <memory>
#include <optional>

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
};

/// The cosine; none if either phrase is missing, or if they lie in different spaces.
std::optional<double> phrase_similarity(const ComposedPhrase& a, const ComposedPhrase& b);

/// The row of a word's key. Keys with and without tags stand in for each other.
std::optional<std::uint32_t> find_word(const Space& words, std::string_view key);

/// The trained verb of a key such as "write::v"; null if there is none.
using VerbLookup = std::function<std::shared_ptr<const Verb>(const std::string& key)>;

struct Composer {
  std::shared_ptr<const Space> words;
  Join join;
  ComposeSettings settings;
  VerbLookup verbs;  ///< may be empty if the join trains nothing

  /// Looks each verb up once, and composes its phrases as one batch.
  std::vector<ComposedPhrase> compose(std::span<const Phrase> phrases) const;
};

}  // namespace syntagma
