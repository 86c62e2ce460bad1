// The stage "verbs", which trains the verbs of [verbs], and the stage "phrase-scores", which
// composes phrases with them. The loaders need the artifacts alone, not the job or its files.
#pragma once

#include "syntagma/engine/planner.hpp"
#include "syntagma/model_files/run_verbs.hpp"
#include "syntagma/store/export_request.hpp"
#include "syntagma/verbs/composer.hpp"

namespace syntagma {

extern const Key<double> kVerbsHeldOut;

/// Whether `verbs.train` asks for the benchmarks' verbs only: the first of a TripleSet.
bool trains_benchmark_verbs_only(Planner& planner);

/// `models` is what trained_models() gives, and may not be empty.
const Stage& plan_verbs(Planner& planner, const std::string& models, const Stage& words,
                        const Stage& triples);

/// Composes with the verbs of the artifact `verbs`, which is null if the join trains none.
Composer make_composer(const Join& join, const ComposeSettings& settings, const Artifact& words,
                       const Artifact* verbs);

/// The model of one run, from artifacts_of_run(). It reads the word vectors now, and a verb when a
/// phrase has it. Throws InputError if the run has no such model, or did not keep it.
Composer load_composer(std::span<const Artifact> run);

/// The same with all that the run has kept. A run with word vectors and no verb model composes by
/// addition. An encoder is left for the caller to attach.
PhraseModel load_phrase_model(std::span<const Artifact> run);

/// The same from some stages' artifacts: "word-vectors", and any others of a run.
PhraseModel make_phrase_model(const Join& join, const ComposeSettings& settings,
                              std::span<const Artifact> parts);

/// Writes a model as one HDF5 file: that of `request.run`, or else of an artifact "phrase-scores",
/// or the arrays alone of an artifact "verbs".
void export_verbs(const Artifact& verbs, const ExportRequest& request);

}  // namespace syntagma
