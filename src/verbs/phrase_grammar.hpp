// The small grammar that makes a tree of words whose classes are known.
#pragma once

#include <span>

#include "syntagma/core/error.hpp"
#include "syntagma/verbs/phrase_tree.hpp"

namespace syntagma {

enum class WordClass : std::uint8_t {
  noun,
  verb,
  adjective,
  adverb,
  determiner,
  pronoun,
  preposition,
  by,
  auxiliary,
  passive,  ///< a form of "be" before a past participle
  conjunction,
  relative,
  does_too,
  end
};

struct ClassedWord {
  WordClass kind;
  std::string key;  ///< of a noun, verb, adjective or adverb
};

inline bool is_absent_node(const PhraseNode& node) {
  return node.key.empty() && node.dependents.empty();
}

/// Every sequence has a tree: what no rule takes is conjoined to the first clause or noun.
PhraseNode tree_of_words(std::span<const ClassedWord> words);

/// Throws InputError past kMaxPhraseWords.
void require_phrase_length(std::size_t words, const Location& where = {});

}  // namespace syntagma
