// The stage "paragraph-vectors": rounds of training, with one task for each replica, take turns
// with rounds that average them, which are also the checkpoints. The result is the last average, as
// the matrix "weights".
#pragma once

#include "stages/vectors/paragraph/averaging.hpp"
#include "syntagma/engine/planner.hpp"
#include "syntagma/vectors/pv_text.hpp"
#include "syntagma/vectors/replicas.hpp"

namespace syntagma {

class PvTrainingStage : public Stage {
 public:
  static constexpr std::string_view kName = "paragraph-vectors";
  static constexpr int kVersion = 1;

  /// `triples` are those of `corpus`; without them it trains words alone.
  PvTrainingStage(Planner& planner, const Stage& corpus, const Stage* triples);

  std::size_t rounds() const override { return 2 * schedule().size(); }
  std::vector<Task> plan(std::size_t round) const override;
  void run(const Task& task, H5Writer& part) const override;
  void finish(H5Writer& result) const override;
  Lifetime lifetime(std::size_t) const override { return Lifetime::next_round; }
  Estimate estimate() const override;

  const Stage& corpus() const { return corpus_; }
  const PvOptions& options() const { return options_; }
  const ReplicaOptions& replica_options() const { return replicas_; }
  std::size_t min_count() const { return min_count_; }

  /// The words of the first rows of "weights"; the triples follow. Throws InputError if there are
  /// too few.
  PvLexicon lexicon() const;
  PvTrainer trainer(const PvLexicon& lexicon) const;

 private:
  std::vector<TrainingRound> schedule() const;
  PvText load_text(const TextSlice& slice, const PvLexicon& lexicon) const;
  ReplicaExchange exchange() const;
  PvWeights average(std::size_t round) const;

  const Stage& corpus_;
  const Stage* triples_;
  PvOptions options_;
  ReplicaOptions replicas_;
  std::size_t min_count_;
};

}  // namespace syntagma
