#include "syntagma/corpus/triple_finder.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(FoundTriple& self) {
  static_assert(copies<FoundTriple>);
  makes<FoundTriple>({});
  makes<FoundTriple>({.subject = field<std::uint32_t>(self.subject),
                      .verb = field<std::uint32_t>(self.verb),
                      .object = field<std::uint32_t>(self.object),
                      .plain = field<bool>(self.plain)});
  makes<FoundTriple>({like(self.subject), like(self.verb), like(self.object), like(self.plain)});
}

void use(TripleFinder& self) {
  static_assert(copies<TripleFinder>);
  makes<TripleFinder>({});
  is<std::span<const FoundTriple>>(self.find(arg<const ConlluSentence&>()));
}

void use_corpus_triple_finder() { is<std::size_t>(kMaxFillers); }

}  // namespace api
