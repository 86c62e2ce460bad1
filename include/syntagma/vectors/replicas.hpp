// Training several copies of a model at once. In each round every replica starts from the same
// weights and trains on its own stretch of text; then they are averaged.
#pragma once

#include "syntagma/vectors/paragraph_vectors.hpp"

namespace syntagma {

struct ReplicaOptions {
  std::size_t replicas = 2;
  std::size_t epochs = 20;
  std::uint64_t round_tokens = 12'000'000;  ///< the most that a replica reads between averages
  double rate = 0.025;                      ///< of one model, at the start
  std::uint64_t seed = 1;                   ///< for the order of the partitions in each epoch
};

/// The sentences of a partition that start at tokens begin .. end - 1.
struct TextSlice {
  std::size_t partition = 0;
  std::uint64_t begin = 0, end = 0;
  RateSpan rate;
};

/// For each replica, what it reads.
using TrainingRound = std::vector<std::vector<TextSlice>>;

/// Rounds that together read every token once in each epoch. The rate starts at `options.rate`
/// times the number of replicas (at most four), and falls linearly to almost nothing.
std::vector<TrainingRound> schedule_rounds(std::span<const std::uint64_t> partition_tokens,
                                           const ReplicaOptions& options);

/// Averages each row over the replicas that touched it. A sum would overshoot on frequent rows, and
/// a mean over all replicas would starve rare ones.
class ReplicaAverage {
 public:
  explicit ReplicaAverage(MatrixView<float> average) : average_(average), votes_(average.rows) {}

  /// Takes some rows of one replica, from row `first` on, with their flags.
  void add(std::size_t first, MatrixView<const float> rows, std::span<const std::uint8_t> touched);

 private:
  MatrixView<float> average_;
  std::vector<std::uint32_t> votes_;
};

}  // namespace syntagma
