// Guesses the classes of a typed English phrase's words.
#pragma once

#include <array>

#include "verbs/phrase_grammar.hpp"

namespace syntagma {

/// What it costs to read a word as each class; infinite if it cannot be one.
using ClassCosts = std::array<double, static_cast<std::size_t>(WordClass::end)>;

/// Of a function word. For any other all are infinite.
ClassCosts function_word_costs(std::string_view word);

/// The sequence that is cheapest, with the costs of one class after another and of a verb too many
/// or too few.
std::vector<WordClass> cheapest_classes(std::span<const ClassCosts> words);

}  // namespace syntagma
