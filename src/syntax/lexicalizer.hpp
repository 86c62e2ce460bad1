// One bracketed tree to a lexicalized one.
#pragma once

#include <span>

#include "syntagma/formats/penn.hpp"
#include "syntagma/formats/tags.hpp"
#include "syntagma/syntax/settings.hpp"
#include "syntagma/syntax/tree.hpp"
#include "syntax/labels.hpp"

namespace syntagma {

/// What a reader knows besides a tree's brackets, and where it gathers doubts.
struct BracketContext {
  std::span<const std::string> lemmas;  ///< one for each word, or none
  std::span<const Upos> tags;           ///< likewise
  UnknownLabels* unknown = nullptr;
  bool single_words = false;  ///< each bare bracket is one word, whatever spaces it has
};

/// As lexicalize() and parse_brackets(), of brackets.hpp.
Tree read_bracketed_tree(std::span<const Bracket> brackets, const TreeSettings& settings,
                         const Location& where, const BracketContext& context);
Tree read_bracketed_forest(std::string_view text, const TreeSettings& settings,
                           const Location& where, const BracketContext& context);

/// For a linguistic tree in the Penn Treebank's form; `written` has its labels as they were.
Tree lexicalize_penn(std::span<const Bracket> brackets, std::span<const Bracket> written,
                     const TreeSettings& settings, const Location& where,
                     const BracketContext& context);

}  // namespace syntagma
