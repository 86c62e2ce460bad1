// The verb model in a run's artifacts.
#pragma once

#include "syntagma/model_files/verbs.hpp"
#include "syntagma/store/artifact.hpp"

namespace syntagma {

/// The verbs of a finished stage "verbs". Only their index is read at first.
class TrainedVerbs {
 public:
  explicit TrainedVerbs(Artifact verbs);

  /// Keys, as in "write::v".
  const StringIndex& keys() const { return keys_; }
  /// The number of triples that each verb was trained on.
  const Integers& triples() const { return triples_; }
  /// Reads one verb.
  Verb load(std::uint32_t verb) const;
  /// A sample of all verbs' triples; null if the models keep none.
  std::shared_ptr<const Verb> background() const;

 private:
  Artifact artifact_;
  StringIndex keys_;
  Integers numbers_, parts_, triples_;
};

/// Null if the run has no such stage. The last, since joined vectors come after their parts.
const Artifact* last_artifact_of(std::span<const Artifact> run, std::string_view stage);

/// How the two large artifacts are read. The stages keep one copy of each on a rank.
struct RunReaders {
  std::shared_ptr<const Space> (*words)(const Artifact&);
  std::shared_ptr<const TripleSet> (*triples)(const Artifact&);
};

/// With the verbs of the artifact `verbs`, which is null if the join trains none.
Composer read_composer(const Join& join, const ComposeSettings& settings, const Artifact& words,
                       const Artifact* verbs, const RunReaders& read);

/// From some stages' artifacts: "word-vectors", and any others of a run. An encoder is left for the
/// caller to attach.
PhraseModel read_phrase_model(const Join& join, const ComposeSettings& settings,
                              std::span<const Artifact> parts, const RunReaders& read);

/// The same with the run's own join and settings; addition, if it has word vectors alone. Throws
/// InputError if the run did not keep its model.
PhraseModel read_run_model(std::span<const Artifact> run, const RunReaders& read);

/// Makes a run's model like one from open_phrase_model(). Throws as require_trained() does.
void open_with(PhraseModel& model, const ComposeOverrides& overrides, const Location& where);

}  // namespace syntagma
