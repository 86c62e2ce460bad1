#include "syntagma/pipeline/stages/vectors.hpp"

#include "api/checks.hpp"

namespace api {
using namespace syntagma;

void use(WantedWords& self, const WantedWords& view) {
  static_assert(copies<WantedWords>);
  makes<WantedWords>({});
  makes<WantedWords>({.keys = field<Shared<Texts>>(self.keys),
                      .triples = field<const Stage*>(self.triples),
                      .texts = field<std::vector<const Stage*>>(self.texts)});
  makes<WantedWords>({like(self.keys), like(self.triples), like(self.texts)});
  view.note_in(arg<Planner&>());
  arg<Planner&>().note(view);
}

void use(VectorMethod& self) {
  static_assert(copies<VectorMethod>);
  makes<VectorMethod>({});
  makes<VectorMethod>({.name = field<const char*>(self.name),
                       .words = field<const Stage& (*)(Planner&, const WantedWords&)>(self.words),
                       .triples = field<const Stage& (*)(Planner&, const Stage&)>(self.triples)});
  makes<VectorMethod>({like(self.name), like(self.words), like(self.triples)});
}

void use_pipeline_stages_vectors() {
  is<Key<std::size_t>>(kVectorDimensions);
  is<Key<std::size_t>>(kVectorSeed);
  is<Key<std::size_t>>(kVectorWindow);
  is<Key<std::size_t>>(kVectorMinCount);
  is<Key<bool>>(kVectorCenter);
  is<const Stage&>(plan_word_space(arg<Planner&>(), arg<const WantedWords&>()));
  is<const Stage&>(plan_triple_space(arg<Planner&>(), arg<const Stage&>()));
  is<const Stage&>(plan_word_corpus(arg<Planner&>()));
  write_space(arg<H5Writer&>(), arg<const Space&>());
  is<std::shared_ptr<const Space>>(load_space(arg<const Artifact&>()));
  is<const Stage&>(plan_count_words(arg<Planner&>(), arg<const WantedWords&>()));
  is<const Stage&>(
      plan_count_words_in(arg<Planner&>(), arg<const WantedWords&>(), arg<const std::string&>()));
  is<const Stage&>(plan_count_triples(arg<Planner&>(), arg<const Stage&>()));
  is<const Stage&>(plan_pv_words(arg<Planner&>(), arg<const WantedWords&>()));
  is<const Stage&>(plan_pv_triples(arg<Planner&>(), arg<const Stage&>()));
  is<const Stage&>(plan_file_words(arg<Planner&>(), arg<const WantedWords&>()));
  is<Texts>(wanted_keys(arg<const WantedWords&>()));
}

}  // namespace api
