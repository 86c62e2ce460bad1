#include "verbs/rows.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/simd.hpp"

namespace syntagma {
namespace {

SYNTAGMA_VECTORIZED void multiply_values(float* a, const float* b, std::size_t n) {
#pragma omp simd
  for (std::size_t i = 0; i < n; ++i) a[i] *= b[i];
}

}  // namespace

std::vector<std::uint32_t> shuffled_rows(std::size_t count, Random& random) {
  std::vector<std::uint32_t> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  random.shuffle(rows);
  return rows;
}

Matrix hadamard(Matrix a, const Matrix& b) {
  if (a.rows() != b.rows() || a.cols() != b.cols()) throw std::logic_error("shapes differ");
  multiply_values(a.data(), b.data(), a.values().size());
  return a;
}

Matrix row_outer(const Matrix& a, const Matrix& b) {
  Matrix outer(a.rows(), a.cols() * b.cols());
  for (std::size_t i = 0; i < a.rows(); ++i) {
    for (std::size_t j = 0; j < a.cols(); ++j) {
      add_scaled(outer.row(i).subspan(j * b.cols(), b.cols()), a(i, j), b.row(i));
    }
  }
  return outer;
}

Matrix side_by_side(std::span<const Matrix> blocks) {
  std::size_t cols = 0;
  for (const Matrix& block : blocks) cols += block.cols();
  Matrix joined(blocks.front().rows(), cols);
  for (std::size_t r = 0; r < joined.rows(); ++r) {
    auto out = joined.row(r).begin();
    for (const Matrix& block : blocks) out = std::ranges::copy(block.row(r), out).out;
  }
  return joined;
}

Matrix unit_rows(Matrix m, float length) {
  normalize_rows(m);
  scale_values(m.values(), length);
  return m;
}

double exponentiate(std::span<float> values, double beta) {
  const float top = std::ranges::max(values);
  for (float& x : values) x = std::exp(static_cast<float>(beta) * (x - top));
  return beta * top;
}

void scale_values(std::span<float> values, float factor) {
  for (float& x : values) x *= factor;
}

void add_to_rows(Matrix& m, std::span<const float> v) {
  for (std::size_t r = 0; r < m.rows(); ++r) add_scaled(m.row(r), 1, v);
}

void multiply_rows(Matrix& m, std::span<const float> v) {
  if (m.cols() != v.size()) throw std::logic_error("shapes differ");
  for (std::size_t r = 0; r < m.rows(); ++r) multiply_values(m.row(r).data(), v.data(), v.size());
}

}  // namespace syntagma
