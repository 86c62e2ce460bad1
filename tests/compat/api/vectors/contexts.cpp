#include "syntagma/vectors/contexts.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(ContextIndex& self) {
  static_assert(copies<ContextIndex>);
  makes<ContextIndex>({});
  makes<ContextIndex>({.contexts = field<std::vector<std::uint32_t>>(self.contexts),
                       .ranges = field<std::vector<std::uint32_t>>(self.ranges),
                       .starts = field<std::vector<std::uint32_t>>(self.starts)});
  makes<ContextIndex>({like(self.contexts), like(self.ranges), like(self.starts)});
}

void use(Marginals& self) {
  static_assert(copies<Marginals>);
  makes<Marginals>({});
  makes<Marginals>({.rows = field<std::vector<std::uint64_t>>(self.rows),
                    .columns = field<std::vector<std::uint64_t>>(self.columns)});
  makes<Marginals>({like(self.rows), like(self.columns)});
}

void use(ContextIndexer::Result& self) {
  static_assert(copies<ContextIndexer::Result>);
  makes<ContextIndexer::Result>({});
  makes<ContextIndexer::Result>(
      {.index = field<ContextIndex>(self.index), .marginals = field<Marginals>(self.marginals)});
  makes<ContextIndexer::Result>({like(self.index), like(self.marginals)});
}

void use(ContextIndexer& self) {
  static_assert(copies<ContextIndexer>);
  makes<ContextIndexer>({arg<std::span<const std::uint32_t>>(), arg<std::size_t>(),
                         arg<std::span<const std::uint32_t>>(), arg<std::size_t>()});
  self.add_sentence(arg<std::span<const WordId>>());
  self.add_occurrence(arg<std::uint32_t>(), arg<std::size_t>());
  self.add_words(arg<const Sentences&>(), arg<std::span<const std::uint32_t>>());
  is<ContextIndexer::Result>(arg<ContextIndexer&&>().finish());
}

void use_vectors_contexts() {
  is<std::uint32_t>(kUnused);
  is<SparseCounts>(add_counts(arg<const SparseCounts&>(), arg<std::span<const ContextIndex>>(),
                              arg<std::span<const std::uint32_t>>(), arg<std::size_t>()));
}

}  // namespace api
