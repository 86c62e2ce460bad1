// [tune] in a verb job.
#pragma once

#include "syntagma/engine/planner.hpp"

namespace syntagma {

/// The last stages of a run, or of one of its candidates.
struct ScoredVerbModel {
  const Stage* scores;
  const Stage* all_words = nullptr;  ///< null unless the model keeps a whole file of vectors

  void note_in(Planner& planner) const { planner.add_to_digest(std::vector{scores, all_words}); }
};

/// The stage "tuned-scores": the tables of the candidate that does best on `tune.on`. `plan` is
/// called with each candidate's settings. `benchmarks` are the names of the job's.
const Stage& plan_tuned_verbs(Planner& planner, const Texts& benchmarks,
                              const std::function<ScoredVerbModel()>& plan);

}  // namespace syntagma
