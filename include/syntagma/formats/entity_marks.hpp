// The two entities of a relation, marked in a text as <e1>…</e1> and <e2>…</e2>.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "syntagma/core/error.hpp"

namespace syntagma {

/// The bytes of a text from `begin` up to `end`.
struct TextSpan {
  std::size_t begin = 0, end = 0;
};

using EntitySpans = std::array<TextSpan, 2>;

/// A text without its marks, and where they were.
struct MarkedText {
  std::string text;
  EntitySpans entities;
};

bool has_entity_marks(std::string_view text);

/// Takes the marks out of a single-spaced text, which stays so. A mark between two letters leaves a
/// space. Throws InputError unless each entity is marked once, closed and not empty.
EntitySpans take_entity_marks(std::string& text, const Location& where);

/// `text` with marks around `characters`, which count code points and not bytes. Throws InputError
/// if a span is empty or lies outside the text, and warns of one that divides a word.
std::string with_entity_marks(std::string_view text, const EntitySpans& characters,
                              const Location& where);

}  // namespace syntagma
