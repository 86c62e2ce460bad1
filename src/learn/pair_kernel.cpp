#include "syntagma/learn/pair_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/named_rows.hpp"

namespace syntagma {
namespace {

struct NamedPairKernel {
  std::string_view name;
  PairKernel kernel;
};

const std::vector<NamedPairKernel>& named_pair_kernels() {
  static const std::vector<NamedPairKernel> kernels{
      {"ss", {Structure::none, {"kernel"}}},    {"ssts", {Structure::none, {"kernel", "ts"}}},
      {"ts", {Structure::none, {"ts"}}},        {"rr", {Structure::aligned, {}}},
      {"rrtws", {Structure::aligned, {"tws"}}}, {"tws", {Structure::none, {"tws"}}},
      {"cross", {Structure::crossed, {}}},
  };
  return kernels;
}

/// The terms of (⟨s,t⟩ + 1)^degree as an inner product.
std::vector<double> monomials(std::span<const double> s, unsigned degree) {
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

void add_tree_product(const ExampleTerm& term, const TermInputs& inputs, Matrix& sum) {
  Matrix product = inputs.trees(0);
  for (std::size_t i = 1; i < term.comparisons.size(); ++i) {
    const Matrix factor = inputs.trees(i);
    std::ranges::transform(product.values(), factor.values(), product.data(), std::multiplies{});
  }
  add_scaled(sum.values(), static_cast<float>(term.weight), product.values());
}

Matrix tree_features(const ExampleTerm& term, const TermInputs& inputs) {
  if (term.comparisons.size() > 1) throw std::logic_error("a product has no features");
  return inputs.trees(0);
}

void add_polynomial(const ExampleTerm& term, const TermInputs& inputs, Matrix& sum) {
  for (std::size_t i = 0; i < sum.rows(); ++i) {
    const auto x = inputs.rows.row(i).subspan(term.first_feature, term.feature_count);
    for (std::size_t j = 0; j < sum.cols(); ++j) {
      const double base =
          std::inner_product(x.begin(), x.end(), &inputs.columns(j, term.first_feature), 1.0);
      sum(i, j) += static_cast<float>(term.weight * (term.degree == 1 ? base : base * base));
    }
  }
}

Matrix polynomial_features(const ExampleTerm& term, const TermInputs& inputs) {
  Matrix features(inputs.rows.rows(),
                  monomials(std::vector<double>(term.feature_count), term.degree).size());
  for (std::size_t i = 0; i < features.rows(); ++i) {
    const auto x = inputs.rows.row(i).subspan(term.first_feature, term.feature_count);
    std::ranges::copy(monomials(x, term.degree), features.row(i).begin());
  }
  return features;
}

/// Calls `visit` with each term and its own inputs.
void for_each_term(const ExampleKernel& terms, const TermInputs& all, const auto& visit) {
  std::size_t first = 0;
  for (const ExampleTerm& term : terms) {
    visit(term,
          TermInputs{[&](std::size_t i) { return all.trees(first + i); }, all.rows, all.columns});
    first += term.comparisons.size();
  }
}

}  // namespace

const TermForm kTreeProduct{add_tree_product, tree_features};
const TermForm kPolynomial{add_polynomial, polynomial_features};

std::vector<TreeComparison> comparisons_of(const ExampleKernel& terms) {
  std::vector<TreeComparison> all;
  for (const ExampleTerm& term : terms)
    std::ranges::copy(term.comparisons, std::back_inserter(all));
  return all;
}

Matrix sum_gram(const ExampleKernel& terms, const TermInputs& inputs) {
  Matrix sum(inputs.rows.rows(), inputs.columns.rows());
  for_each_term(terms, inputs,
                [&](auto& term, const auto& own) { term.form->add_gram(term, own, sum); });
  return sum;
}

Matrix sum_features(const ExampleKernel& terms, const TermInputs& inputs) {
  std::vector<std::pair<const ExampleTerm*, Matrix>> pieces;
  std::size_t width = 0, first = 0;
  for_each_term(terms, inputs, [&](auto& term, const auto& own) {
    width += pieces.emplace_back(&term, term.form->features(term, own)).second.cols();
  });
  // Stored weights have the numeric features first.
  std::stable_partition(pieces.begin(), pieces.end(),
                        [](auto& piece) { return piece.first->comparisons.empty(); });
  Matrix joined(inputs.rows.rows(), width);
  for (const auto& [term, piece] : pieces) {
    for (std::size_t i = 0; i < joined.rows(); ++i) {
      add_scaled(joined.row(i).subspan(first, piece.cols()),
                 static_cast<float>(std::sqrt(term->weight)), piece.row(i));
    }
    first += piece.cols();
  }
  return joined;
}

ExampleKernel PairKernel::terms() const {
  using enum Side;
  using Products = std::vector<std::vector<TreeComparison>>;
  const TreeComparison aa{a, a}, bb{b, b}, ab{a, b}, ba{b, a};
  const Products of_structure[] = {{}, {{aa}}, {{aa}, {bb}}, {{aa, bb}, {ab, ba}}};
  ExampleKernel sum;
  for (const auto& factors : of_structure[static_cast<int>(structure)])
    sum.push_back({&kTreeProduct, weight, factors});
  if (!similarities.empty()) sum.push_back({&kPolynomial, 1, {}, 0, similarities.size(), degree});
  return sum;
}

std::vector<std::string> pair_kernel_names() { return names_of(named_pair_kernels()); }

PairKernel find_pair_kernel(std::string_view name) {
  return row_named(named_pair_kernels(), name, "pair kernel").kernel;
}

}  // namespace syntagma
