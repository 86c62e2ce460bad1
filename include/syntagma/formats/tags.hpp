// Parts of speech, as Universal Dependencies names them.
#pragma once

#include <cstdint>
#include <string_view>

namespace syntagma {

// clang-format off
enum class Upos : std::uint8_t {
  none,  ///< no tag, or one of an unknown set
  adj, adp, adv, aux, cconj, det, intj, noun, num, part, pron, propn, punct, sconj, sym, verb, x
};
// clang-format on

/// Reads a universal tag or a Penn Treebank tag, in either case.
Upos parse_tag(std::string_view tag);

/// As in "NOUN"; "_" for none.
std::string_view tag_name(Upos tag);

}  // namespace syntagma
