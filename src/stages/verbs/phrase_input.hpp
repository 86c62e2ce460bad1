// The input of `syntagma compose`: cut into pieces once, and read as trees a piece at a time.
#pragma once

#include <optional>

#include "syntagma/external/parser.hpp"
#include "syntagma/formats/conll_scheme.hpp"
#include "syntagma/verbs/phrase_reader.hpp"

namespace syntagma {

enum class PhraseInputFormat { phrases, triples, conllu, text };

/// Whole lines. A table's rows are "subject TAB verb TAB object TAB line".
struct PhrasePiece {
  std::string_view text;
  std::size_t first_line;
};

struct ReadPhrases {
  std::vector<PhraseTree> trees;
  std::vector<std::uint64_t> lines;  ///< where each begins
};

struct PhraseInput {
  std::filesystem::path path;
  TextOptions text;
  ConllScheme scheme;
  std::optional<Parser> parser;  ///< for the format `text`

  /// Any but `text`. Throws InputError for trees in brackets.
  PhraseInputFormat detect_format() const;
  /// Into pieces of about so many phrases. Throws InputError.
  void cut(PhraseInputFormat format, std::size_t phrases,
           const std::function<void(const PhrasePiece&)>& use) const;
  /// A phrase for each line, row or sentence. Throws InputError.
  ReadPhrases read(PhraseInputFormat format, const PhrasePiece& piece, PhraseReader& reader) const;
};

}  // namespace syntagma
