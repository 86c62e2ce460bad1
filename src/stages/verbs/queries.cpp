#include "syntagma/stages/verbs/queries.hpp"

#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {

TrainedModel::TrainedModel(std::vector<Artifact> run)
    : run_(std::move(run)), composer_(load_phrase_model(run_).composer) {}

std::vector<Nearby> TrainedModel::nearest_triples(const Phrase& phrase, std::size_t count,
                                                  std::size_t candidates) const {
  return syntagma::nearest_triples(composer_, PhraseTree(phrase), count, candidates);
}

}  // namespace syntagma
