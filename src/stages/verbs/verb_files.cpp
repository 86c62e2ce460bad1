// Trained verbs in a stage's parts, and the model that reads them.
#include "stages/verbs/verb_index.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

constexpr RunReaders kRankReaders{load_space, load_triples};

}  // namespace

void VerbPartWriter::add(std::string_view key, std::uint32_t number, std::size_t triples,
                         const Verb& verb) {
  write_verb(part_, "verbs/" + std::to_string(number), verb);
  keys_.emplace_back(key);
  numbers_.push_back(number);
  sizes_.push_back(static_cast<std::int64_t>(triples));
  stored_.push_back(std::ssize(verb.subjects) + std::ssize(verb.objects));
  for (const auto& array : verb.arrays) stored_.back() += std::ssize(array.second.values());
}

void VerbPartWriter::finish() {
  part_.write_table("index",
                    ResultTable()
                        .add("verb", keys_)
                        .add("number", numbers_)
                        .add("part", Integers(keys_.size(), static_cast<std::int64_t>(task_)))
                        .add("triples", sizes_)
                        .add("stored", stored_));
}

ResultTable gather_verb_index(const Artifact& artifact) {
  ResultTable index;
  for (std::size_t p = 0, parts = artifact.parts(); p < parts; ++p)
    index.append(artifact.part(p).read_table("index"));
  return index;
}

Composer make_composer(const Join& join, const ComposeSettings& settings, const Artifact& words,
                       const Artifact* verbs) {
  return read_composer(join, settings, words, verbs, kRankReaders);
}

PhraseModel make_phrase_model(const Join& join, const ComposeSettings& settings,
                              std::span<const Artifact> parts) {
  return read_phrase_model(join, settings, parts, kRankReaders);
}

PhraseModel load_phrase_model(std::span<const Artifact> run) {
  return read_run_model(run, kRankReaders);
}

Composer load_composer(std::span<const Artifact> run) {
  if (last_artifact_of(run, "phrase-scores") == nullptr)
    throw InputError("this run has no model of phrases", "run a job with a [verbs] section");
  return load_phrase_model(run).composer;
}

}  // namespace syntagma
