#include "syntagma/stages/verbs/queries.hpp"

#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {
namespace {

Composer composer_or_addition(std::span<const Artifact> run) {
  if (last_artifact_of(run, "phrase-scores") != nullptr) return load_composer(run);
  if (const Artifact* words = last_artifact_of(run, "word-vectors"))
    return make_composer(Join("add"), {}, *words, nullptr);
  throw InputError("the run has no word vectors", "use the output of a job with [vectors]");
}

}  // namespace

TrainedModel::TrainedModel(std::vector<Artifact> run)
    : run_(std::move(run)), composer_(composer_or_addition(run_)) {}

std::vector<Nearby> TrainedModel::nearest_triples(const Phrase& phrase, std::size_t count,
                                                  std::size_t candidates) const {
  const Artifact* triples = last_artifact_of(run_, "triples");
  if (triples == nullptr)
    throw InputError("the run has no triples to search", "give its job [triples]");
  const Artifact* verbs = last_artifact_of(run_, "verbs");
  const auto trained = verbs != nullptr ? std::optional(TrainedVerbs(*verbs)) : std::nullopt;
  return syntagma::nearest_triples(composer_, phrase, count, candidates, *load_triples(*triples),
                                   trained ? &trained->keys() : nullptr);
}

}  // namespace syntagma
