#include "syntagma/vectors/word_choice.hpp"

#include "syntagma/corpus/stopwords.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/formats/unicode.hpp"
#include "syntagma/vectors/contexts.hpp"

namespace syntagma {

std::vector<WordId> choose_words(const Vocabulary& vocabulary, const WordChoice& choice) {
  std::vector<WordId> words;
  for (WordId id = 0; id < vocabulary.size() && vocabulary.counts[id] >= choice.min_count; ++id) {
    const std::string_view key = vocabulary.words[id];
    const char tag = split_key(key).tag;
    if (tag == '\0' ? !has_letter(key) : choice.tags.find(tag) == std::string::npos) continue;
    if (choice.stopwords != nullptr && is_stopword(*choice.stopwords, key)) continue;
    words.push_back(id);
    if (words.size() == choice.limit) break;
  }
  return words;
}

std::vector<std::uint32_t> places_of(std::span<const WordId> words) {
  std::vector<std::uint32_t> places;
  for (std::uint32_t place = 0; place < words.size(); ++place) {
    if (words[place] >= places.size()) places.resize(words[place] + std::size_t{1}, kUnused);
    places[words[place]] = place;
  }
  return places;
}

}  // namespace syntagma
