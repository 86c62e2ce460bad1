#include "vectors/lanczos.hpp"

#include <algorithm>
#include <cmath>

#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

/// Of the largest eigenvalue of G: below this, rounding decides.
constexpr double kEigenvalueFloor = 1e-6;

MatrixD dense_tridiagonal(const BlockTridiagonal& t) {
  MatrixD dense(t.size(), t.size());
  for (std::size_t r = 0; r < t.size(); ++r) {
    const std::size_t block = r / kPanelWidth, first = block * kPanelWidth, i = r % kPanelWidth;
    for (std::size_t j = 0; j < kPanelWidth; ++j) {
      dense(r, first + j) = (double{t.diagonal[block](i, j)} + t.diagonal[block](j, i)) / 2;
      if (block == 0) continue;
      const std::size_t c = first - kPanelWidth + j;
      dense(r, c) = dense(c, r) = t.below[block - 1](i, j);
    }
  }
  return dense;
}

/// |Gv − θv| for v = sQ, where s is an eigenvector of T.
double ritz_residual(const BlockTridiagonal& t, std::span<const double> s) {
  double squares = 0;
  for (std::size_t i = 0; i < kPanelWidth; ++i) {
    double sum = 0;
    for (std::size_t j = 0; j < kPanelWidth; ++j)
      sum += t.below.back()(i, j) * s[t.size() - kPanelWidth + j];
    squares += sum * sum;
  }
  return std::sqrt(squares);
}

}  // namespace

Matrix random_start(std::uint64_t seed, std::size_t width, std::size_t first, std::size_t count) {
  Random random(seed, "svd");
  Matrix panel(count, kPanelWidth);
  for (std::size_t i = 0; i < kPanelWidth; ++i) {
    for (std::size_t r = 0; r < width; ++r) {
      const double value = random.normal();
      if (r >= first && r < first + count) panel(r - first, i) = static_cast<float>(value);
    }
  }
  return panel;
}

std::optional<TruncatedSvd> converged_pairs(const BlockTridiagonal& t, std::size_t k,
                                            double tolerance) {
  const Eigensystem<double> ritz = symmetric_eigen(dense_tridiagonal(t));
  const double floor = kEigenvalueFloor * ritz.values.back();
  TruncatedSvd pairs{std::vector<double>(k), Matrix(k, t.size())};
  for (std::size_t i = 0; i < std::min(k, t.size()) && floor > 0; ++i) {
    const double value = ritz.values[t.size() - 1 - i];
    const std::span<const double> vector = ritz.vectors.row(t.size() - 1 - i);
    if (ritz_residual(t, vector) / std::max(value, 100 * floor) > tolerance) return std::nullopt;
    if (value <= floor) continue;
    pairs.singular_values[i] = std::sqrt(value);
    std::ranges::copy(vector, pairs.basis.row(i).begin());
  }
  return pairs;
}

void fix_signs(Matrix& basis) {
  for (std::size_t i = 0; i < basis.rows(); ++i) {
    const std::span<float> row = basis.row(i);
    if (*std::ranges::max_element(row, {}, [](float x) { return std::abs(x); }) >= 0) continue;
    for (float& x : row) x = -x;
  }
}

PanelProducts PanelProducts::of(MatrixView<const float> basis, const Matrix& w) {
  const MatrixD precise = matrix_cast<double>(w);
  return {basis.rows == 0 ? Matrix(0, kPanelWidth) : multiply(basis, w),
          multiply(precise, precise, Transpose::left)};
}

Orthonormalizer::Orthonormalizer(PanelProducts whole) : overlap_(std::move(whole.with_basis)) {
  // Of squared lengths: what rounding leaves of a column within W's span, and within Q's.
  constexpr double kOwnNoise = 1e-13, kBasisNoise = 1e-5;
  // How much one pass may magnify W's rounding errors, and those of Q.
  constexpr double kMostOwnGrowth = 300, kMostBasisGrowth = 0.5;
  const MatrixD& own = whole.with_itself;
  MatrixD shared(kPanelWidth, kPanelWidth);
  if (const MatrixD c = matrix_cast<double>(overlap_); c.rows() > 0)
    shared = multiply(c, c, Transpose::left);

  for (std::size_t j = 0; j < kPanelWidth; ++j) {
    double left = 0;  // ends as the column's squared length, once the earlier ones are taken out
    for (std::size_t i = 0; i <= j; ++i) {
      left = own(i, j) - shared(i, j);
      for (std::size_t p = 0; p < i; ++p) left -= factor_(p, i) * factor_(p, j);
      if (i < j && factor_(i, i) > 0) factor_(i, j) = left / factor_(i, i);
    }
    if (left <= kOwnNoise * own(j, j) + kBasisNoise * shared(j, j)) {
      accurate_ = false;
      continue;
    }
    factor_(j, j) = std::sqrt(left);
    double own_growth = 0, basis_growth = 0;
    for (std::size_t i = 0; i <= j; ++i) {
      double sum = i == j ? 1 : 0;
      for (std::size_t p = i; p < j; ++p) sum -= inverse_(i, p) * factor_(p, j);
      inverse_(i, j) = sum / factor_(j, j);
      own_growth += std::abs(inverse_(i, j)) * std::sqrt(own(i, i));
      basis_growth += std::abs(inverse_(i, j)) * std::sqrt(shared(i, i));
    }
    if (own_growth > kMostOwnGrowth || basis_growth > kMostBasisGrowth) accurate_ = false;
  }
}

Matrix Orthonormalizer::apply(MatrixView<const float> basis, Matrix w, Random random) const {
  if (basis.rows > 0) multiply_into(w, basis, overlap_, Transpose::left, -1, 1);
  Matrix x = matrix_cast<float>(multiply(matrix_cast<double>(w), inverse_));
  for (std::size_t j = 0; j < kPanelWidth; ++j) {
    for (std::size_t r = 0; r < x.rows() && factor_(j, j) == 0; ++r)
      x(r, j) = static_cast<float>(random.normal());
  }
  return x;
}

}  // namespace syntagma
