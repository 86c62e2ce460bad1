// Vocabularies as they are stored, without an index of their words.
#pragma once

#include <string>

#include "syntagma/corpus/vocabulary.hpp"

namespace syntagma {

/// The keys of a list in which each ends with "\n".
std::vector<std::string_view> split_keys(std::string_view list);

/// Words in the order of Vocabulary::rank().
struct RankedWords {
  std::string keys;  ///< as split_keys() takes them
  std::vector<std::uint64_t> counts, documents;
};

struct InterleavedWords {
  RankedWords words;
  std::vector<std::vector<WordId>> ids;  ///< for each list, the place here of each of its words
};

/// Of lists that have no word in common.
InterleavedWords interleave(std::span<const RankedWords> lists);

}  // namespace syntagma
