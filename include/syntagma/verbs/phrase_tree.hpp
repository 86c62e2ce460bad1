// A phrase as a tree of dependencies, along which it is composed. docs/phrases.md has the rules.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace syntagma {

/// Keys of words, in order: {"big::j", "dog::n", "chase::v", "cat::n"}. The words before the first
/// verb are its subject and those after it its object, each with its noun last; either may be
/// absent. The untagged words "and", "that" and "does too" mark coordination, a relative clause
/// and ellipsis. Any other word without a tag takes the one that comes first in the vectors.
using Phrase = std::vector<std::string>;

/// What a node is to its head.
enum class PhraseRole : std::uint8_t {
  modifier,     ///< an adjective, or any dependent without a rule of its own
  subject,      ///< of a clause; of a passive, the agent
  object,       ///< of a clause
  conjunct,     ///< a clause without a subject shares its head's
  ellipsis,     ///< t in "s v o and t does too"
  subject_gap,  ///< a relative clause whose subject is the head
  object_gap,   ///< a relative clause whose object is the head
};

struct PhraseNode {
  std::string key;  ///< empty for a function word, such as a pronoun
  PhraseRole role = PhraseRole::modifier;
  bool is_clause = false;  ///< the word is a verb that takes its dependents as arguments
  bool is_name = false;    ///< a proper noun, which bulk composition may do without
  std::vector<PhraseNode> dependents;
};

/// The most words that a phrase may have.
inline constexpr std::size_t kMaxPhraseWords = 2000;

struct PhraseTree {
  PhraseTree() = default;
  /// Throws InputError past kMaxPhraseWords.
  explicit PhraseTree(const Phrase& keys);

  PhraseNode root;
  std::string text;  ///< what an encoder reads: the words, with a space between them
};

}  // namespace syntagma
