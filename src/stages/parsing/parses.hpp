// The parser's output for a split's texts.
#pragma once

#include "syntagma/stages/parsing/sentences.hpp"
#include "syntagma/syntax/parses.hpp"

namespace syntagma {

const Stage& plan_parses(Planner& planner, const Shared<SplitTexts>& texts);

/// One for each text, from that stage's artifact.
std::vector<Parse> load_parses(const Artifact& parses, const SplitTexts& texts,
                               const TreeSettings& settings);

/// About how many tokens a parser will find.
double count_words(std::span<const std::string> texts);

/// Of a process of one of installable_parsers(); 0 for a user's own, of which nothing is known.
double parser_bytes(Planner& planner);

}  // namespace syntagma
