// Brackets as other tools write them, brought to the Penn Treebank's form.
#pragma once

#include <span>
#include <vector>

#include "syntagma/formats/penn.hpp"

namespace syntagma {

/// The tree with Penn's labels in capitals, if all are in lower case; none if they are not.
std::vector<Bracket> with_capital_labels(std::span<const Bracket> brackets);

/// The tree with (DT the) for each leaf such as the/DT, which chunkers write; none if it has
/// others.
std::vector<Bracket> with_preterminals(std::span<const Bracket> brackets);

/// Throws InputError if the brackets only group words, so that words would be read as labels.
void check_labelled(std::span<const Bracket> brackets, const Location& where);

/// Whether a leaf is an empty element or a note of the Penn historical treebanks, as in (NP *T*-1)
/// and (CODE <P_2>).
bool is_treebank_note(std::string_view parent, std::string_view leaf);

}  // namespace syntagma
