// Block Lanczos on G = AᵀA from a Gaussian start, with full reorthogonalisation. Keeping every
// block, where power iteration keeps the last, reaches the same accuracy in far fewer products
// (Musco and Musco 2015), and all dense work is on the short side of A.
#include "syntagma/vectors/svd.hpp"

#include <algorithm>
#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kBlock = kPanelWidth;

/// Of the largest eigenvalue of G: below this, rounding decides.
constexpr double kEigenvalueFloor = 1e-6;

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

  std::size_t size() const { return diagonal_.size() * kBlock; }
  bool is_whole() const { return size() == width_; }
  MatrixView<const float> basis() const { return {basis_.data(), size(), width_, width_}; }

  void grow() {
    basis_.insert(basis_.end(), next_.values().begin(), next_.values().end());
    const Matrix image = multiply_by_gram(blocks_, next_);
    diagonal_.push_back(multiply(next_, image, Transpose::right));
    if (is_whole()) return;
    // In exact arithmetic the image overlaps only the last two blocks.
    next_ = image;
    const std::size_t recent = std::min(size(), 2 * kBlock);
    remove_overlap(next_, basis().block(size() - recent, 0, recent, width_));
    orthonormalize(next_);
    below_.push_back(multiply(next_, image, Transpose::right));
  }

  MatrixD tridiagonal() const {
    MatrixD t(size(), size());
    for (std::size_t r = 0; r < size(); ++r) {
      const std::size_t block = r / kBlock, first = block * kBlock, i = r % kBlock;
      for (std::size_t j = 0; j < kBlock; ++j) {
        t(r, first + j) = (double{diagonal_[block](i, j)} + diagonal_[block](j, i)) / 2;
        if (block == 0) continue;
        t(r, first - kBlock + j) = t(first - kBlock + j, r) = below_[block - 1](i, j);
      }
    }
    return t;
  }

  /// |Gv − θv| for v = sQ, where s is an eigenvector of T: what G sends out of the space.
  double residual(std::span<const double> s) const {
    double squares = 0;
    for (std::size_t i = 0; i < kBlock; ++i) {
      double sum = 0;
      for (std::size_t j = 0; j < kBlock; ++j) sum += below_.back()(i, j) * s[size() - kBlock + j];
      squares += sum * sum;
    }
    return std::sqrt(squares);
  }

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
  std::vector<Matrix> diagonal_, below_;
};

/// The largest residual of the k leading pairs, each relative to its eigenvalue.
double worst_residual(const KrylovSpace& space, const Eigensystem<double>& ritz, std::size_t k) {
  double worst = 0;
  const double floor = 100 * kEigenvalueFloor * ritz.values.back();
  for (std::size_t i = space.size() - k; i < space.size() && floor > 0; ++i) {
    worst = std::max(worst, space.residual(ritz.vectors.row(i)) / std::max(ritz.values[i], floor));
  }
  return worst;
}

TruncatedSvd leading_pairs(const KrylovSpace& space, const Eigensystem<double>& ritz,
                           std::size_t columns, std::size_t k) {
  std::vector<double> values(k);
  Matrix weights(k, space.size());
  for (std::size_t i = 0; i < std::min(k, space.size()); ++i) {
    const std::size_t pair = space.size() - 1 - i;
    if (ritz.values[pair] <= kEigenvalueFloor * ritz.values.back()) break;
    values[i] = std::sqrt(ritz.values[pair]);
    std::ranges::copy(ritz.vectors.row(pair), weights.row(i).begin());
  }
  Matrix basis = multiply(weights, space.basis().block(0, 0, space.size(), columns));
  // Either sign is right. Fixing it lets spaces from different seeds be compared.
  for (std::size_t i = 0; i < k; ++i) {
    const std::span<float> row = basis.row(i);
    if (*std::ranges::max_element(row, {}, [](float x) { return std::abs(x); }) >= 0) continue;
    for (float& x : row) x = -x;
  }
  return {std::move(values), std::move(basis)};
}

}  // namespace

TruncatedSvd truncated_svd(std::span<const SparseWeights> blocks, std::size_t columns,
                           std::size_t k, std::uint64_t seed, double tolerance) {
  if (columns == 0) throw std::logic_error("the matrix has no columns");
  KrylovSpace space(blocks, columns, seed);
  // Each test costs an eigendecomposition, so the first comes about when it may pass.
  for (std::size_t goal = 2 * k + 6 * kBlock;; goal = space.size() + space.size() / 6) {
    while (space.size() < goal && !space.is_whole()) space.grow();
    const Eigensystem<double> ritz = symmetric_eigen(space.tridiagonal());
    if (space.is_whole() || worst_residual(space, ritz, k) <= tolerance) {
      return leading_pairs(space, ritz, columns, k);
    }
  }
}

}  // namespace syntagma
