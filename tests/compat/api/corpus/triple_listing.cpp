#include "syntagma/corpus/triple_listing.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(TripleListing& self) {
  static_assert(copies<TripleListing>);
  makes<TripleListing>({});
  makes<TripleListing>({.lemmas = field<StringIndex>(self.lemmas),
                        .triples = field<std::vector<CountedTriple>>(self.triples),
                        .tokens = field<std::uint64_t>(self.tokens),
                        .sentences = field<std::uint64_t>(self.sentences)});
  makes<TripleListing>(
      {like(self.lemmas), like(self.triples), like(self.tokens), like(self.sentences)});
}

void use_corpus_triple_listing() {
  is<TripleListing>(list_triples(arg<std::span<const std::filesystem::path>>(), arg<bool>()));
  is<TripleListing>(list_triples(arg<std::span<const std::filesystem::path>>(), arg<bool>(),
                                 arg<const TextOptions&>()));
  is<std::string_view>(kNoTriplesRemedy);
}

}  // namespace api
