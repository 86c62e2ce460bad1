#include "syntagma/corpus/triple_set.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Triple& self, const Triple& view) {
  static_assert(copies<Triple>);
  makes<Triple>({});
  makes<Triple>({.subject = field<WordId>(self.subject),
                 .verb = field<WordId>(self.verb),
                 .object = field<WordId>(self.object)});
  makes<Triple>({like(self.subject), like(self.verb), like(self.object)});
  is<bool>(view == self);
}

void use(CountedTriple& self, const CountedTriple& view) {
  static_assert(copies<CountedTriple>);
  makes<CountedTriple>({});
  makes<CountedTriple>(
      {.triple = field<Triple>(self.triple), .count = field<std::uint32_t>(self.count)});
  makes<CountedTriple>({like(self.triple), like(self.count)});
  is<bool>(view == self);
}

void use(TripleOccurrence& self) {
  static_assert(copies<TripleOccurrence>);
  makes<TripleOccurrence>({});
  makes<TripleOccurrence>({.triple = field<Triple>(self.triple),
                           .sentence = field<std::uint32_t>(self.sentence),
                           .verb_position = field<std::uint32_t>(self.verb_position)});
  makes<TripleOccurrence>({like(self.triple), like(self.sentence), like(self.verb_position)});
}

void use(TripleSet& self, const TripleSet& view) {
  static_assert(copies<TripleSet>);
  makes<TripleSet>({});
  makes<TripleSet>({.words = field<StringIndex>(self.words),
                    .corpus_ids = field<std::vector<WordId>>(self.corpus_ids),
                    .rows = field<std::vector<CountedTriple>>(self.rows),
                    .starts = field<std::vector<std::uint32_t>>(self.starts),
                    .wanted_verbs = field<std::uint32_t>(self.wanted_verbs)});
  makes<TripleSet>({like(self.words), like(self.corpus_ids), like(self.rows), like(self.starts),
                    like(self.wanted_verbs)});
  is<std::uint32_t>(view.verbs());
  is<std::span<const CountedTriple>>(view.rows_of(arg<std::uint32_t>()));
  is<std::string>(view.label(arg<std::size_t>()));
  is<StringIndex>(view.labels());
}

void use(TripleLookup&, const TripleLookup& view) {
  static_assert(copies<TripleLookup>);
  makes<TripleLookup>(TripleLookup(arg<const TripleSet&>()));
  is<std::optional<std::uint32_t>>(view.find(arg<const Triple&>()));
}

void use_corpus_triple_set() {
  sum_triples(arg<std::vector<CountedTriple>&>());
  is<std::vector<CountedTriple>>(best_triples(arg<std::vector<CountedTriple>>(),
                                              arg<const Vocabulary&>(), arg<std::size_t>(),
                                              arg<std::size_t>()));
  is<TripleSet>(choose_verbs(arg<std::span<const CountedTriple>>(), arg<const Vocabulary&>(),
                             arg<std::span<const std::string>>(), arg<std::size_t>()));
}

}  // namespace api
