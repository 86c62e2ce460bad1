// The method of truncated_svd(), as rounds of a stage. Round 0 is the stage's own, and leaves the
// matrix in blocks of rows. Then come steps of six rounds, of which the last three mostly have no
// tasks. Products are divided by rows, and the dense work on the basis by slices of the columns.
//
// Every sum follows the same tree on any ranks: rows within a block, blocks within a task, and then
// the tasks in order.
#pragma once

#include <map>

#include "syntagma/engine/stage.hpp"
#include "vectors/lanczos.hpp"
#include "vectors/panel.hpp"

namespace syntagma {

void write_weights(H5Writer& part, const SparseWeights& block);
SparseWeights read_weights(const H5Reader& part);

/// How finely to divide. Each product writes a whole panel, and so must have enough to do.
struct SvdGrain {
  double least_entries = 3e5, entries_per_column = 20;  ///< of a product
  std::size_t slice_columns = 4096;
  double most_kept_entries = 5e7;  ///< a rank reads a larger matrix anew for each product

  double entries_per_product(double entries, double columns) const;
  /// If not, one task calls truncated_svd().
  bool divides(double entries, double columns) const;
};

class SvdRounds {
 public:
  enum class Phase {
    multiply,     ///< the newest block by G
    measure,      ///< sums those products to a panel, and takes its inner products
    orthonormal,  ///< makes the panel the next block, or leaves it for another pass
    test,         ///< whether the singular vectors have converged
    basis,        ///< if so, writes them
    after,        ///< and this round is the stage's own again
  };

  SvdRounds(Artifact artifact, std::size_t columns, std::size_t k, std::uint64_t seed,
            SvdGrain grain = {});

  /// Of a round after the first.
  static Phase phase(std::size_t round);
  static Lifetime lifetime(std::size_t round);
  /// The rounds so far and those expected, since the data decides when they end.
  std::size_t rounds() const;

  std::vector<Task> plan(std::size_t round) const;
  void run(const Task& task, H5Writer& part) const;

  /// Whether the step of this round has found the singular vectors.
  bool has_converged(std::size_t round) const;
  /// What the round before `after` wrote.
  static TruncatedSvd load(const Artifact& artifact, std::size_t after);

 private:
  /// What a step's round `orthonormal` leaves for the next.
  struct Progress {
    std::vector<std::size_t> steps;  ///< those that gave a block
    std::size_t passes = 0;          ///< made over a panel that is not yet a block
    std::size_t goal = 0;            ///< the size of T at its next test
    bool to_test = false;
    Matrix diagonal, below;  ///< T's blocks for the last product
  };
  /// What a rank keeps from one task to the next. All of it can be read again.
  struct Memory {
    std::size_t row_blocks = 0;
    std::vector<Task> products;  ///< none if the matrix is not divided
    bool keeps_blocks = false;
    mutable std::map<std::size_t, SparseWeights> blocks;
    mutable std::map<std::size_t, std::vector<float>> basis;  ///< by slice
    mutable std::map<std::size_t, Progress> progress;         ///< by step
    mutable std::optional<std::pair<std::size_t, Panel>> newest;
  };

  static PartId part_of(std::size_t step, Phase phase, std::size_t index);
  const Memory& memory() const;
  Progress progress_after(std::size_t step) const;
  Progress progress_before(std::size_t step) const;
  std::size_t slices() const { return (width_ + slice_ - 1) / slice_; }
  std::size_t slice_width(std::size_t slice) const;
  Matrix panel_slice(std::size_t step, std::size_t slice) const;
  MatrixView<const float> basis_slice(std::span<const std::size_t> steps, std::size_t slice) const;

  void multiply_blocks(std::size_t step, const Task& task, H5Writer& part) const;
  void measure(std::size_t step, std::size_t slice, H5Writer& part) const;
  void make_orthonormal(std::size_t step, std::size_t slice, H5Writer& part) const;
  void test(std::size_t step, H5Writer& part) const;
  void write_basis(std::size_t step, std::size_t slice, H5Writer& part) const;

  Artifact artifact_;
  std::size_t columns_, k_;
  std::uint64_t seed_;
  SvdGrain grain_;
  std::size_t width_;  ///< the columns, padded to whole blocks
  std::size_t slice_;  ///< the width of each slice but the last
};

}  // namespace syntagma
