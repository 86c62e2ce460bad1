// Dependency parses to lexicalized trees.
#pragma once

#include "syntagma/formats/conllu.hpp"
#include "syntagma/syntax/settings.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// The tag that a word stands under in a tree.
std::string tag_label(const ConlluToken& token, const TreeSettings& settings);

/// The tree of `settings.projection`; each root of the sentence is a root of the forest.
///
/// Phrases start from a word's pre-terminal (its Penn tag, or else its universal one, over the
/// lower-cased word) and attach its right dependents and then its left ones, nearest first, each
/// under a new node named for the head's part of speech. With `settings.flat` they all go under one
/// node. grct and lct have KeLP's labels and, like KeLP's files, no punctuation.
Tree project_dependencies(const ConlluSentence& sentence, const TreeSettings& settings = {});

}  // namespace syntagma
