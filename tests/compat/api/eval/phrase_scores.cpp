#include "syntagma/eval/phrase_scores.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(PhraseScore& self) {
  static_assert(copies<PhraseScore>);
  makes<PhraseScore>({});
  makes<PhraseScore>({.group = field<std::string>(self.group),
                      .metric = field<std::string>(self.metric),
                      .measured = field<Measurement>(self.measured),
                      .n = field<std::size_t>(self.n),
                      .covered = field<std::size_t>(self.covered),
                      .terms = field<std::vector<double>>(self.terms)});
  makes<PhraseScore>({like(self.group), like(self.metric), like(self.measured), like(self.n),
                      like(self.covered), like(self.terms)});
}

void use_eval_phrase_scores() {
  is<std::vector<PhraseScore>>(score_phrases(arg<const PhraseBenchmark&>(),
                                             arg<std::span<const std::optional<double>>>(),
                                             arg<std::uint64_t>()));
  is<std::vector<PhraseScore>>(score_composed(arg<Matrix>(), arg<Matrix>(), arg<std::uint64_t>()));
}

}  // namespace api
