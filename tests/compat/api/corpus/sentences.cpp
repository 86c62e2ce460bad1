#include "syntagma/corpus/sentences.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Sentences& self, const Sentences& view) {
  static_assert(copies<Sentences>);
  makes<Sentences>({});
  makes<Sentences>({.tokens = field<std::vector<WordId>>(self.tokens),
                    .starts = field<std::vector<std::uint32_t>>(self.starts)});
  makes<Sentences>({like(self.tokens), like(self.starts)});
  is<std::size_t>(view.size());
  is<std::span<const WordId>>(view[arg<std::size_t>()]);
}

}  // namespace api
