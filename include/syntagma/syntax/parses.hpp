// The parses of a list of texts, as a parser wrote them or as the user has them.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntagma/formats/text_stream.hpp"
#include "syntagma/syntax/settings.hpp"
#include "syntagma/syntax/tree.hpp"

namespace syntagma {

/// The parse of one text.
struct Parse {
  Tree tree;
  std::string quoted;        ///< the text as the file's "# text" comments have it, if it has any
  Location where;            ///< the line is 0 in a file of brackets
  std::size_t failures = 0;  ///< sentences without a parse, each of which is a flat tree
  std::vector<std::string> forms;  ///< the words, if the tree does not have them all and in order
};

/// Reads CoNLL-U, where "# newdoc" starts each text (without any, each sentence is a text) and a
/// comment "# constituency = (...)" may override its dependencies (see ParseChoice); or else
/// whatever read_tree_file() reads, with a tree for each text. Throws InputError.
std::vector<Parse> read_parses(const std::filesystem::path& path, const TreeSettings& settings);

/// Checks that parses[i] is of texts[i], and gives a parse without words the flat tree of its text.
/// Spelling may differ as tokenizers change it. Throws InputError, naming `source`, at the first
/// parse that is of another text, or if their numbers differ.
void match_parses(std::vector<Parse>& parses, std::span<const std::string_view> texts,
                  const std::string& source);
/// The same, and a refusal names the text's place among `rows`.
void match_parses(std::vector<Parse>& parses, std::span<const std::string_view> texts,
                  const std::string& source, std::span<const Location> rows);

}  // namespace syntagma
