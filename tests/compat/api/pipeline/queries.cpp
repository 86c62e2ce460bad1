#include "syntagma/pipeline/queries.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(Nearby& self) {
  static_assert(copies<Nearby>);
  makes<Nearby>({});
  makes<Nearby>({.label = field<std::string>(self.label), .cosine = field<double>(self.cosine)});
  makes<Nearby>({like(self.label), like(self.cosine)});
}

void use(TrainedModel&, const TrainedModel& view) {
  static_assert(copies<TrainedModel>);
  makes<TrainedModel>(TrainedModel(arg<std::vector<Artifact>>()));
  is<double>(view.similarity(arg<const Phrase&>(), arg<const Phrase&>()));
  is<std::vector<Nearby>>(
      view.nearest_words(arg<const Phrase&>(), arg<std::size_t>(), arg<std::string_view>()));
  is<std::vector<Nearby>>(
      view.nearest_triples(arg<const Phrase&>(), arg<std::size_t>(), arg<std::size_t>()));
}

void use_pipeline_queries() { is<bool>(is_verb_phrase(arg<const Phrase&>())); }

}  // namespace api
