#include "syntagma/corpus/stopwords.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use_corpus_stopwords() {
  is<const StringIndex&>(english_stopwords());
  is<StringIndex>(read_stopwords(arg<const std::filesystem::path&>()));
  is<StringIndex>(read_stopwords(arg<const std::filesystem::path&>(), arg<const TextOptions&>()));
  is<bool>(is_stopword(arg<const StringIndex&>(), arg<std::string_view>()));
}

}  // namespace api
