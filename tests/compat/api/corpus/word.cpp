#include "syntagma/corpus/word.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(KeyParts& self) {
  static_assert(copies<KeyParts>);
  makes<KeyParts>({});
  makes<KeyParts>({.lemma = field<std::string_view>(self.lemma), .tag = field<char>(self.tag)});
  makes<KeyParts>({like(self.lemma), like(self.tag)});
}

void use_corpus_word() {
  is<char>(coarse_tag(arg<Upos>()));
  is<std::string>(word_key(arg<std::string_view>(), arg<char>()));
  is<std::string>(word_key(arg<std::string_view>(), arg<Upos>()));
  assign_word_key(arg<std::string&>(), arg<std::string_view>(), arg<char>());
  is<KeyParts>(split_key(arg<std::string_view>()));
  is<bool>(is_content_tag(arg<char>()));
  is<bool>(is_content_word(arg<std::string_view>()));
}

}  // namespace api
