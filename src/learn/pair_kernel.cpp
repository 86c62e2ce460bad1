#include "syntagma/learn/pair_kernel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"

namespace syntagma {
namespace {

const std::vector<std::pair<std::string, PairKernel>>& named_pair_kernels() {
  static const std::vector<std::pair<std::string, PairKernel>> kernels{
      {"ss", {Structure::none, {"kernel"}}},    {"ssts", {Structure::none, {"kernel", "ts"}}},
      {"ts", {Structure::none, {"ts"}}},        {"rr", {Structure::aligned, {}}},
      {"rrtws", {Structure::aligned, {"tws"}}}, {"tws", {Structure::none, {"tws"}}},
      {"cross", {Structure::crossed, {}}},
  };
  return kernels;
}

/// The terms of (⟨s,t⟩ + 1)^degree as an inner product.
std::vector<double> monomials(std::span<const double> s, unsigned degree) {
  if (s.empty()) return {};
  std::vector<double> x(s.begin(), s.end());
  x.push_back(1);
  if (degree == 1) return x;
  std::vector<double> terms;
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t j = i; j < x.size(); ++j) {
      terms.push_back(x[i] * x[j] * (i == j ? 1 : std::numbers::sqrt2));
    }
  }
  return terms;
}

}  // namespace

std::vector<std::string> pair_kernel_names() {
  std::vector<std::string> names;
  for (const auto& [name, kernel] : named_pair_kernels()) names.push_back(name);
  return names;
}

PairKernel find_pair_kernel(std::string_view name) {
  for (const auto& [known, kernel] : named_pair_kernels()) {
    if (known == name) return kernel;
  }
  throw InputError(fmt::format("there is no pair kernel \"{}\"", name),
                   suggest(name, pair_kernel_names()));
}

std::vector<std::pair<Side, Side>> needed_sides(Structure structure) {
  using enum Side;
  if (structure == Structure::single) return {{a, a}};
  if (structure == Structure::aligned) return {{a, a}, {b, b}};
  if (structure == Structure::crossed) return {{a, a}, {b, b}, {a, b}, {b, a}};
  return {};
}

Matrix pair_gram(const PairKernel& kernel, const std::function<Matrix(std::size_t)>& kappa,
                 const MatrixD& rows, const MatrixD& columns) {
  Matrix gram(rows.rows(), columns.rows());
  const std::size_t blocks = needed_sides(kernel.structure).size();
  for (std::size_t i = 0; i < blocks; ++i) {
    Matrix term = kappa(i);
    if (kernel.structure == Structure::crossed) {
      const Matrix factor = kappa(++i);
      std::ranges::transform(term.values(), factor.values(), term.data(), std::multiplies{});
    }
    add_scaled(gram.values(), static_cast<float>(kernel.weight), term.values());
  }
  if (kernel.similarities.empty()) return gram;
  for (std::size_t i = 0; i < gram.rows(); ++i) {
    const auto s = rows.row(i);
    for (std::size_t j = 0; j < gram.cols(); ++j) {
      const double base = std::inner_product(s.begin(), s.end(), columns.row(j).begin(), 1.0);
      gram(i, j) += static_cast<float>(kernel.degree == 1 ? base : base * base);
    }
  }
  return gram;
}

Matrix pair_features(const PairKernel& kernel, const std::function<Matrix(std::size_t)>& phi,
                     const MatrixD& similarities) {
  if (kernel.structure == Structure::crossed) throw std::logic_error("cross has no features");
  const std::size_t sides = needed_sides(kernel.structure).size();
  const std::size_t terms =
      monomials(std::vector<double>(similarities.cols()), kernel.degree).size();
  Matrix features(similarities.rows(), terms);
  for (std::size_t side = 0; side < sides; ++side) {
    const Matrix block = phi(side);
    if (side == 0) features = Matrix(block.rows(), terms + sides * block.cols());
    for (std::size_t i = 0; i < block.rows(); ++i) {
      add_scaled(features.row(i).subspan(terms + side * block.cols(), block.cols()),
                 static_cast<float>(std::sqrt(kernel.weight)), block.row(i));
    }
  }
  for (std::size_t i = 0; i < features.rows(); ++i) {
    std::ranges::copy(monomials(similarities.row(i), kernel.degree), features.row(i).begin());
  }
  return features;
}

}  // namespace syntagma
