// Trees that Python holds as nested sequences. They never become text, so nothing is escaped.
#pragma once

#include "python/bindings.hpp"
#include "syntagma/formats/penn.hpp"

namespace syntagma::python {

/// Of an NLTK tree, or of a tuple or list of a label and its children; a string is a word. Throws
/// InputError for anything else, and for a tree that is too large or contains itself.
std::vector<Bracket> nested_brackets(nb::handle root);

/// Bytes that are equal only if those brackets are; None for a tree that is refused.
nb::object nested_content(nb::handle root);

}  // namespace syntagma::python
