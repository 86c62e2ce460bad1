#include "syntagma/vectors/word_choice.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(WordChoice& self) {
  static_assert(copies<WordChoice>);
  makes<WordChoice>({});
  makes<WordChoice>({.tags = field<std::string>(self.tags),
                     .stopwords = field<const StringIndex*>(self.stopwords),
                     .min_count = field<std::uint64_t>(self.min_count),
                     .limit = field<std::size_t>(self.limit)});
  makes<WordChoice>(
      {like(self.tags), like(self.stopwords), like(self.min_count), like(self.limit)});
}

void use_vectors_word_choice() {
  is<std::vector<WordId>>(choose_words(arg<const Vocabulary&>(), arg<const WordChoice&>()));
  is<std::vector<std::uint32_t>>(places_of(arg<std::span<const WordId>>()));
}

}  // namespace api
