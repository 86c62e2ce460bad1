#include "syntagma/corpus/word_keys.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(WordKeys&, const WordKeys& view) {
  static_assert(copies<WordKeys>);
  makes<WordKeys>({arg<const StringIndex&>(), arg<std::optional<char>>()});
  makes<WordKeys>(WordKeys(arg<const StringIndex&>()));
  is<std::optional<std::uint32_t>>(view.find(arg<std::string_view>()));
}

void use(MatchedVectors& self, const MatchedVectors& view) {
  static_assert(copies<MatchedVectors>);
  makes<MatchedVectors>({});
  makes<MatchedVectors>({.space = field<Space>(self.space),
                         .missing = field<std::vector<std::string>>(self.missing)});
  makes<MatchedVectors>({like(self.space), like(self.missing)});
  is<double>(view.coverage());
}

void use_corpus_word_keys() {
  is<std::optional<char>>(usual_tag_separator(arg<const StringIndex&>()));
  is<MatchedVectors>(
      match_word_vectors(arg<const std::filesystem::path&>(), arg<std::span<const std::string>>()));
}

}  // namespace api
