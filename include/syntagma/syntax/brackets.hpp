// Penn brackets to lexicalized trees.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "syntagma/core/error.hpp"
#include "syntagma/formats/penn.hpp"
#include "syntagma/syntax/settings.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// The trees in `text` as one forest. `lemmas`, for a single tree, has one for each word, empty
/// elements included; otherwise WordNet's morphology finds them.
///
/// A head is marked on the child (NP-H, NP-HD, NP=H) or on the parent (NP[dog::n], NP[dog/NN]).
/// KeLP's labels (LEX##dog::n, POS##NN, SYNT##nsubj) are kept whole. Throws InputError, at `where`,
/// if the brackets do not balance or the lemmas do not fit.
Tree parse_brackets(std::string_view text, const TreeSettings& settings = {},
                    const Location& where = {}, std::span<const std::string> lemmas = {});

/// The same for one tree of a PennReader.
Tree lexicalize(std::span<const Bracket> brackets, const TreeSettings& settings,
                const Location& where, std::span<const std::string> lemmas = {});

/// Throws InputError, at `where`, if a tree or forest has more than kMaxTreeNodes nodes.
void check_tree_size(const Tree& tree, const Location& where);

}  // namespace syntagma
