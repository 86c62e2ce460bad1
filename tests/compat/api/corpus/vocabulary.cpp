#include "syntagma/corpus/vocabulary.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Vocabulary& self, const Vocabulary& view) {
  static_assert(copies<Vocabulary>);
  makes<Vocabulary>({});
  makes<Vocabulary>({.words = field<StringIndex>(self.words),
                     .counts = field<std::vector<std::uint64_t>>(self.counts),
                     .documents = field<std::vector<std::uint64_t>>(self.documents)});
  makes<Vocabulary>({like(self.words), like(self.counts), like(self.documents)});
  is<WordId>(view.size());
  is<WordId>(self.intern(arg<std::string_view>()));
  is<WordId>(self.add(arg<std::string_view>(), arg<std::uint64_t>(), arg<std::uint64_t>()));
  is<std::vector<WordId>>(self.rank());
  is<std::optional<WordId>>(view.match(arg<std::string_view>()));
}

void use_corpus_vocabulary() { static_assert(std::is_same_v<WordId, std::uint32_t>); }

}  // namespace api
