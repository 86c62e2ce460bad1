// Dependency parses to lexicalized trees.
#pragma once

#include "syntagma/formats/conllu.hpp"
#include "syntagma/syntax/settings.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// Starts from a word's pre-terminal (its Penn tag, or else its universal one, over the lower-cased
/// word) and attaches its right dependents and then its left ones, nearest first, each under a new
/// node named for the head's part of speech. With `settings.flat` they all go under one node. Each
/// root of the sentence is a root of the forest.
Tree project_dependencies(const ConlluSentence& sentence, const TreeSettings& settings = {});

}  // namespace syntagma
