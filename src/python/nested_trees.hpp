// Trees that Python holds as nested sequences. They never become text, so nothing is escaped.
#pragma once

#include "python/bindings.hpp"
#include "syntagma/formats/penn.hpp"
#include "syntagma/syntax/settings.hpp"

namespace syntagma::python {

/// Of an NLTK tree, or of a tuple or list of a label and its children; a string is a word. Throws
/// InputError for anything else, and for a tree that is too large or contains itself.
std::vector<Bracket> nested_brackets(nb::handle root);

/// As lexicalize(), but a word with spaces is one word under any settings. Needs no GIL.
Tree nested_tree(std::span<const Bracket> brackets, const TreeSettings& settings);

}  // namespace syntagma::python
