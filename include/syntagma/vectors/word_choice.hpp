// Which words of a ranked vocabulary are the rows and the columns of a count matrix.
#pragma once

#include <string>

#include "syntagma/corpus/vocabulary.hpp"

namespace syntagma {

struct WordChoice {
  /// Coarse tags, as in "nvjr". A word without a tag passes if it has a letter.
  std::string tags = "nvjr";
  const StringIndex* stopwords = nullptr;
  std::uint64_t min_count = 1;
  std::size_t limit = 0;  ///< 0 for none
};

/// The most frequent words that pass, most frequent first.
std::vector<WordId> choose_words(const Vocabulary& vocabulary, const WordChoice& choice);

/// By word id, up to the largest in `words`: its place there, or kUnused.
std::vector<std::uint32_t> places_of(std::span<const WordId> words);

}  // namespace syntagma
