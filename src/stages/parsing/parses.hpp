// The parser's output for a split's texts.
#pragma once

#include "syntagma/stages/parsing/sentences.hpp"
#include "syntagma/syntax/parses.hpp"

namespace syntagma {

const Stage& plan_parses(Planner& planner, const Shared<SplitTexts>& texts);

/// One for each text, from that stage's artifact.
std::vector<Parse> load_parses(const Artifact& parses, const SplitTexts& texts,
                               const TreeSettings& settings);

}  // namespace syntagma
