// Block Lanczos on G = AᵀA from a Gaussian start, with full reorthogonalisation. Keeping every
// block, where power iteration keeps the last, reaches the same accuracy in far fewer products
// (Musco and Musco 2015), and all dense work is on the short side of A.
#include "syntagma/vectors/svd.hpp"

#include <algorithm>
#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "vectors/lanczos.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kBlock = kPanelWidth;

/// Orthonormal rows Q that span a Krylov space of G, and the block tridiagonal T = Q G Qᵀ.
class KrylovSpace {
 public:
  KrylovSpace(std::span<const SparseWeights> blocks, std::size_t columns, std::uint64_t seed)
      : blocks_(blocks),
        width_((columns + kBlock - 1) / kBlock * kBlock),
        random_(seed, "svd"),
        next_(kBlock, width_) {
    orthonormalize(next_);
  }

  std::size_t size() const { return t_.size(); }
  bool is_whole() const { return size() == width_; }
  MatrixView<const float> basis() const { return {basis_.data(), size(), width_, width_}; }

  void grow() {
    basis_.insert(basis_.end(), next_.values().begin(), next_.values().end());
    const Matrix image = multiply_by_gram(blocks_, next_);
    t_.diagonal.push_back(multiply(next_, image, Transpose::right));
    if (is_whole()) return t_.below.push_back(Matrix(kBlock, kBlock));
    // In exact arithmetic the image overlaps only the last two blocks.
    next_ = image;
    const std::size_t recent = std::min(size(), 2 * kBlock);
    remove_overlap(next_, basis().block(size() - recent, 0, recent, width_));
    orthonormalize(next_);
    t_.below.push_back(multiply(next_, image, Transpose::right));
  }

  const BlockTridiagonal& tridiagonal() const { return t_; }

 private:
  static void remove_overlap(Matrix& block, MatrixView<const float> rows) {
    if (rows.rows == 0) return;
    multiply_into(block, multiply(block, rows, Transpose::right), rows, Transpose::none, -1, 1);
  }

  /// Gram-Schmidt within a block; a row that vanishes starts afresh at random. Returns the least
  /// length that a row was left with.
  double orthonormalize_within(Matrix& block) {
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < kBlock; ++i) {
      const std::span<float> row = block.row(i);
      for (std::size_t j = 0; j < i; ++j) {
        add_scaled(row, static_cast<float>(-dot(row, block.row(j))), block.row(j));
      }
      const double length = std::sqrt(dot(row, row));
      least = std::min(least, length);
      if (length < 1e-18) {
        for (float& x : row) x = static_cast<float>(random_.normal());
      }
      normalize(row);
    }
    return least;
  }

  /// A pass that takes much from a unit row leaves rounding errors behind, so it is repeated.
  void orthonormalize(Matrix& block) {
    orthonormalize_within(block);
    for (int pass = 0; pass < 10; ++pass) {
      remove_overlap(block, basis());
      if (orthonormalize_within(block) > 0.7) return;
    }
    throw std::runtime_error("the SVD could not extend its basis");
  }

  std::span<const SparseWeights> blocks_;
  std::size_t width_;  // the columns, padded to whole blocks
  Random random_;
  Matrix next_;
  std::vector<float> basis_;
  BlockTridiagonal t_;
};

}  // namespace

TruncatedSvd truncated_svd(std::span<const SparseWeights> blocks, std::size_t columns,
                           std::size_t k, std::uint64_t seed, double tolerance) {
  if (columns == 0) throw std::logic_error("the matrix has no columns");
  KrylovSpace space(blocks, columns, seed);
  for (std::size_t goal = first_test_size(k);; goal = next_test_size(space.size())) {
    while (space.size() < goal && !space.is_whole()) space.grow();
    if (auto svd = converged_pairs(space.tridiagonal(), k, tolerance)) {
      svd->basis = multiply(svd->basis, space.basis().block(0, 0, space.size(), columns));
      fix_signs(svd->basis);
      return std::move(*svd);
    }
  }
}

}  // namespace syntagma
