// Averaging replicas through the output folder. A replica writes only the rows that it touched, in
// slices of the model's rows. A task of the next round averages one slice over all replicas.
#pragma once

#include <algorithm>

#include "syntagma/store/artifact.hpp"
#include "syntagma/vectors/replicas.hpp"

namespace syntagma {

class ReplicaExchange {
 public:
  /// For weights of this shape, in slices of about `slice_numbers`.
  ReplicaExchange(Artifact artifact, std::size_t rows, std::size_t dimensions,
                  std::size_t slice_numbers = 1 << 21);

  std::size_t slices() const { return (rows_ + height_ - 1) / height_; }

  /// With `whole` it writes the other rows too, as one replica must if there is no average yet.
  /// Throws InputError if the weights have diverged.
  void write_replica(H5Writer& part, const PvWeights& weights, bool whole) const;
  /// One slice of the mean of the replicas of `round`. A row that none touched stays as it is in
  /// the average of the round before.
  void write_average(H5Writer& part, std::size_t round, std::size_t replicas,
                     std::size_t slice) const;
  /// One slice of what write_average() wrote in `round`.
  Matrix read_average(std::size_t round, std::size_t slice) const;
  std::size_t first_row(std::size_t slice) const { return std::min(slice * height_, rows_); }

 private:
  Artifact artifact_;
  std::size_t rows_, dimensions_, height_;
};

}  // namespace syntagma
