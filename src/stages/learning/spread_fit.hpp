// Training machines on many ranks, as rounds of the stages that train. A task
// trains some pieces (learn/pieces.hpp) for some subsets of the examples. If a piece reads only
// some classes, the Gram matrix is first regrouped by class, so that no rank holds all of it.
#pragma once

#include "learn/pieces.hpp"
#include "stages/kernels/blocks.hpp"
#include "stages/learning/training.hpp"

namespace syntagma {

/// The kept parts are of round 0 whether or not the work is spread. If it is, that round has no
/// tasks, and the stage's finish() writes them.
enum FitRound : std::size_t { kKeptRound, kRegroupRound, kPieceRound, kFitRounds };

inline Lifetime fit_lifetime(std::size_t round) {
  return round == kKeptRound ? Lifetime::artifact : Lifetime::stage;
}

class SpreadFit {
 public:
  /// Whether training on so many subsets is worth spreading.
  static bool suits(const TrainingSetup& training, std::size_t subsets);
  /// Of training on so many subsets, spread or not.
  static Estimate estimate(const TrainingSetup& training, std::size_t subsets);

  SpreadFit(Artifact artifact, const TrainingSetup& training, std::vector<Subset> subsets);

  /// For kRegroupRound and kPieceRound.
  std::vector<Task> plan(std::size_t round) const;
  void run(const Task& task, H5Writer& part) const;

  /// One for each subset, once those rounds have run.
  std::vector<Machine> machines() const;
  /// Bands of the examples' rows that one task can hold.
  const Blocks& bands() const { return bands_; }

 private:
  PieceTrainer prepare(const Subset& classes) const;
  Matrix gram_of(const Subset& classes, std::size_t size) const;
  void train_pieces(const Task& task, H5Writer& part) const;

  Artifact artifact_;
  const TrainingSetup& training_;
  const Splitting& splitting_;
  std::vector<Subset> subsets_, pieces_, members_;
  std::size_t width_;
  Blocks bands_;
};

}  // namespace syntagma
