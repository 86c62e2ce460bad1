#include "syntagma/vectors/pv_text.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(PvLexicon& self, const PvLexicon& view) {
  static_assert(copies<PvLexicon>);
  makes<PvLexicon>({});
  makes<PvLexicon>({.ids = field<std::vector<WordId>>(self.ids),
                    .counts = field<std::vector<std::uint64_t>>(self.counts),
                    .rows = field<std::vector<std::uint32_t>>(self.rows)});
  makes<PvLexicon>({like(self.ids), like(self.counts), like(self.rows)});
  is<std::uint32_t>(view.row_of(arg<WordId>()));
}

void use_vectors_pv_text() {
  is<PvLexicon>(choose_pv_words(arg<const Vocabulary&>(), arg<std::uint64_t>()));
  is<PvText>(make_pv_text(arg<const Sentences&>(), arg<std::span<const ParagraphUse>>(),
                          arg<const PvLexicon&>(), arg<std::uint64_t>(), arg<std::uint64_t>()));
  is<std::vector<Neighbour>>(neighbours_at(arg<std::span<const WordId>>(), arg<std::size_t>(),
                                           arg<const PvLexicon&>(), arg<std::size_t>()));
}

}  // namespace api
