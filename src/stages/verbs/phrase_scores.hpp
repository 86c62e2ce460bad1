// The stage "phrase-scores", of a model that the job trains or of one in a file.
#pragma once

#include "stages/verbs/benchmark_tables.hpp"
#include "syntagma/model_files/verbs.hpp"

namespace syntagma {

extern const Key<std::string> kVerbsModel;
extern const Key<double> kVerbsMix;
extern const Key<Paths> kVerbsPath;

/// Reads only the keys that have an effect on this join.
ComposeSettings read_compose_settings(Planner& planner, const Join& join);
/// Those of the same keys that the job sets.
ComposeOverrides read_compose_overrides(Planner& planner);

/// The stages that give adjectives or intransitive verbs their matrices.
struct MatrixStages {
  const Stage *pairs, *targets, *matrices;
};

/// What a job has planned for its model. The verbs are left to the stage that scores them.
struct ModelStages {
  const Stage& words;
  const Stage* triples;  ///< null in a job that needs none; its phrases have no verbs to train
  std::vector<MatrixStages> matrices;

  void note_in(Planner& planner) const;
};

/// Scores `join` on the benchmarks and on held-out phrases, and records it for load_phrase_model().
const Stage& plan_phrase_scores(Planner& planner, const Join& join,
                                const std::vector<NamedPhrases>& benchmarks,
                                const ModelStages& model);

/// The same for the model of `verbs.path`.
const Stage& plan_stored_model_scores(Planner& planner,
                                      const std::vector<NamedPhrases>& benchmarks);

}  // namespace syntagma
