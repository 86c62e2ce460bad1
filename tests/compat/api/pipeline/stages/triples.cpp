#include "syntagma/pipeline/stages/triples.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(ChosenOccurrence& self) {
  static_assert(copies<ChosenOccurrence>);
  makes<ChosenOccurrence>({});
  makes<ChosenOccurrence>({.row = field<std::uint32_t>(self.row),
                           .sentence = field<std::uint32_t>(self.sentence),
                           .verb_position = field<std::uint32_t>(self.verb_position)});
  makes<ChosenOccurrence>({like(self.row), like(self.sentence), like(self.verb_position)});
}

void use_pipeline_stages_triples() {
  is<const Stage&>(plan_triples(arg<Planner&>(), arg<const Shared<Texts>&>()));
  is<std::shared_ptr<const TripleSet>>(load_triples(arg<const Artifact&>()));
  is<std::vector<ChosenOccurrence>>(
      load_chosen_occurrences(arg<const Artifact&>(), arg<const Artifact&>(), arg<std::size_t>()));
}

}  // namespace api
