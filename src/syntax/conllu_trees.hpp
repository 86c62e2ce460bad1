// The trees of a CoNLL file's sentences, for commands and jobs alike.
#pragma once

#include "syntagma/formats/conllu.hpp"
#include "syntagma/syntax/settings.hpp"
#include "syntagma/syntax/tree.hpp"
#include "syntax/labels.hpp"

namespace syntagma {

enum class TreeFormat { brackets, conllu, examples };

/// By the first lines, which stay unread. Throws InputError if they are of no format, or if the
/// settings ask for dependencies and the format has none.
TreeFormat detect_tree_format(LineReader& lines, const TreeSettings& settings);

/// From the sentence's "# constituency" comment or its dependencies, as the settings say; empty if
/// it has no parse. Throws InputError if it has only the other kind.
Tree sentence_tree(const ConlluSentence& sentence, const TreeSettings& settings,
                   const Location& where, UnknownLabels& unknown);

}  // namespace syntagma
