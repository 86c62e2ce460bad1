// DTK and DSTK: Frobenius products of distributed trees. A plain distributed tree is the smoothed
// one whose words all have the vector (1).
#include <algorithm>
#include <cfloat>
#include <optional>

#include "syntagma/core/linalg.hpp"
#include "trees/encoder.hpp"
#include "trees/kernels.hpp"

namespace syntagma {
namespace {

/// Rows of one matrix product: enough for BLAS's full rate, few enough to follow a diagonal.
constexpr std::size_t kBandRows = 256;

Matrix words_of(const FactoredTrees& trees, std::span<const std::uint32_t> terms,
                const WordTable& words) {
  std::vector<std::uint32_t> rows;
  for (const std::uint32_t term : terms) rows.push_back(trees.word[term]);
  return gather_rows(words.view(), rows);
}

/// Some rows of a tree's dense matrix, from row `first` on, flattened into `out`.
void expand(const FactoredTrees& trees, std::size_t tree, const WordTable& words, std::size_t first,
            std::span<float> out) {
  const auto terms = trees.terms(tree);
  if (terms.empty()) {
    std::ranges::fill(out, 0);
    return;
  }
  const std::size_t width = words.width(), height = out.size() / width;
  multiply_into(MatrixView<float>{out.data(), height, width, width},
                gather_rows(trees.sigmas().block(0, first, trees.word.size(), height), terms),
                words_of(trees, terms, words), Transpose::left);
}

// <sum_i sigma_i w_i^T, sum_j sigma_j w_j^T> = sum_ij <sigma_i, sigma_j> <w_i, w_j>
double product_of(const FactoredTrees& a, const FactoredTrees& b, std::size_t tree,
                  const WordTable& words) {
  const auto left = a.terms(tree), right = b.terms(tree);
  if (left.empty() || right.empty()) return 0;
  const Matrix structure =
      multiply(gather_rows(a.sigmas(), left), gather_rows(b.sigmas(), right), Transpose::right);
  const Matrix meaning =
      multiply(words_of(a, left, words), words_of(b, right, words), Transpose::right);
  return dot(structure.values(), meaning.values());
}

/// Multiplies terms with terms. If `a` is `b`, only the lower triangle is right.
MatrixD factored_gram(const FactoredTrees& a, const FactoredTrees& b, const WordTable& words) {
  const bool same = &a == &b;
  std::vector<std::vector<std::uint32_t>> owners(a.word.size());
  for (std::uint32_t tree = 0; tree < a.size(); ++tree) {
    for (const std::uint32_t term : a.terms(tree)) owners[term].push_back(tree);
  }
  // The columns' distinct words in order of appearance, and how many the first j terms need.
  std::vector<std::uint32_t> distinct, place(words.size(), UINT32_MAX);
  std::vector<std::size_t> needed{0};
  for (const std::uint32_t word : b.word) {
    if (place[word] == UINT32_MAX) {
      place[word] = static_cast<std::uint32_t>(distinct.size());
      distinct.push_back(word);
    }
    needed.push_back(distinct.size());
  }
  const Matrix column_words = gather_rows(words.view(), distinct);

  MatrixD values(a.size(), b.size());
  Matrix structure(kBandRows, b.word.size()), meaning(kBandRows, distinct.size());
  std::vector<double> sums(b.size());
  for (std::size_t top = 0; top < a.word.size(); top += kBandRows) {
    const std::size_t height = std::min(kBandRows, a.word.size() - top);
    const std::size_t width = same ? top + height : b.word.size();
    multiply_into(structure.view().block(0, 0, height, width),
                  a.sigmas().block(top, 0, height, a.dimensions),
                  b.sigmas().block(0, 0, width, b.dimensions), Transpose::right);
    multiply_into(meaning.view().block(0, 0, height, needed[width]),
                  gather_rows(words.view(), std::span(a.word).subspan(top, height)),
                  column_words.view().block(0, 0, needed[width], words.width()), Transpose::right);
    for (std::size_t i = 0; i < height; ++i) {
      const auto products = structure.row(i);
      for (std::size_t j = 0; j < width; ++j) products[j] *= meaning(i, place[b.word[j]]);
      // The transpose supplies the terms to the right, and the diagonal block a second time.
      for (std::size_t j = top; same && j < width; ++j) products[j] /= 2;
      for (std::size_t tree = 0; tree < b.size(); ++tree) {
        double sum = 0;
        for (const std::uint32_t term : b.terms(tree)) sum += products[term];
        sums[tree] = sum;
      }
      for (const std::uint32_t owner : owners[top + i]) {
        for (std::size_t tree = 0; tree < b.size(); ++tree) values(owner, tree) += sums[tree];
      }
    }
  }
  for (std::size_t i = 0; same && i < a.size(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) values(i, j) += values(j, i);
  }
  return values;
}

/// Multiplies dense trees, a slab of their rows at a time. If `a` is `b`, fills the lower triangle.
MatrixD dense_gram(const FactoredTrees& a, const FactoredTrees& b, const WordTable& words) {
  constexpr std::size_t kSlabNumbers = 10000, kDiagonalRows = 64;
  const bool same = &a == &b;
  const std::size_t slab = std::clamp<std::size_t>(kSlabNumbers / words.width(), 1, a.dimensions);
  Matrix left(a.size(), slab * words.width()), right(same ? 0 : b.size(), left.cols());
  Matrix values(a.size(), b.size());
  for (std::size_t first = 0; first < a.dimensions; first += slab) {
    const std::size_t length = std::min(slab, a.dimensions - first) * words.width();
    for (std::size_t t = 0; t < left.rows(); ++t)
      expand(a, t, words, first, left.row(t).first(length));
    for (std::size_t t = 0; t < right.rows(); ++t)
      expand(b, t, words, first, right.row(t).first(length));
    const std::size_t band = same ? std::max(kDiagonalRows, a.size() / 8) : a.size();
    for (std::size_t top = 0; top < a.size(); top += band) {
      const std::size_t height = std::min(band, a.size() - top);
      const std::size_t width = same ? top + height : b.size();
      multiply_into(
          values.view().block(top, 0, height, width), left.view().block(top, 0, height, length),
          (same ? left : right).view().block(0, 0, width, length), Transpose::right, 1, 1);
    }
  }
  return matrix_cast<double>(values);
}

/// Compares the multiplications that each way takes.
bool factored_is_cheaper(const FactoredTrees& a, const FactoredTrees& b, std::size_t width) {
  const auto number = [](std::size_t n) { return static_cast<double>(n); };
  const double factored =
      number(a.word.size()) * number(b.word.size()) * number(a.dimensions + width);
  const double dense = number(a.size() * b.size() + 2 * (a.members.size() + b.members.size())) *
                       number(a.dimensions * width);
  return factored < dense;
}

class DistributedKernel final : public TreeKernel {
 public:
  DistributedKernel(Smoothing smoothing, KernelSettings settings, SharedSpace space)
      : smoothing_(smoothing), settings_(std::move(settings)), space_(std::move(space)) {}

  MatrixD gram(Trees rows, Trees columns) const override {
    WordTable words = new_table();
    const FactoredTrees a = encode_trees(rows, settings_, words);
    std::optional<FactoredTrees> other;
    if (!same_trees(rows, columns)) other = encode_trees(columns, settings_, words);
    const FactoredTrees& b = other ? *other : a;
    if (a.word.empty() || b.word.empty()) return {a.size(), b.size()};

    MatrixD values = factored_is_cheaper(a, b, words.width()) ? factored_gram(a, b, words)
                                                              : dense_gram(a, b, words);
    const std::vector<double> left = scales(a, words), right = other ? scales(b, words) : left;
    for (std::size_t i = 0; i < a.size(); ++i) {
      for (std::size_t j = 0; j < b.size(); ++j) {
        values(i, j) = require_finite(values(i, j) * left[i] * right[j]);
      }
    }
    if (!other) mirror_lower(values);
    return values;
  }

  std::vector<double> pairs(Trees a, Trees b) const override {
    if (a.size() != b.size()) throw std::logic_error("lists of unequal length");
    WordTable words = new_table();
    const FactoredTrees x = encode_trees(a, settings_, words),
                        y = encode_trees(b, settings_, words);
    const std::vector<double> left = scales(x, words), right = scales(y, words);
    std::vector<double> values;
    for (std::size_t i = 0; i < a.size(); ++i) {
      values.push_back(require_finite(product_of(x, y, i, words) * left[i] * right[i]));
    }
    return values;
  }

  std::size_t feature_count() const override { return settings_.dimensions * new_table().width(); }

  Matrix features(Trees trees) const override {
    WordTable words = new_table();
    const FactoredTrees encoded = encode_trees(trees, settings_, words);
    const std::vector<double> factors = scales(encoded, words);
    Matrix rows(trees.size(), feature_count());
    for (std::size_t t = 0; t < trees.size(); ++t) {
      expand(encoded, t, words, 0, rows.row(t));
      for (float& x : rows.row(t)) {
        const double value = x * factors[t];
        if (!(std::abs(value) <= FLT_MAX)) refuse_huge_value();
        x = static_cast<float>(value);
      }
    }
    return rows;
  }

  std::size_t block_size() const override { return smoothing_ == Smoothing::none ? 2048 : 512; }

 private:
  WordTable new_table() const { return {space_.get(), smoothing_}; }

  /// What each tree's stored terms are multiplied by.
  std::vector<double> scales(const FactoredTrees& trees, const WordTable& words) const {
    std::vector<double> factors;
    for (std::size_t t = 0; t < trees.size(); ++t) {
      const Wide factor = settings_.normalize
                              ? Wide(product_of(trees, trees, t, words)).inverse_root()
                              : Wide(1, trees.exponent[t]);
      factors.push_back(factor.to_double());
    }
    return factors;
  }

  Smoothing smoothing_;
  KernelSettings settings_;
  SharedSpace space_;
};

}  // namespace

std::unique_ptr<TreeKernel> make_distributed_kernel(Smoothing smoothing,
                                                    const KernelSettings& settings,
                                                    SharedSpace words) {
  return std::make_unique<DistributedKernel>(smoothing, settings, std::move(words));
}

}  // namespace syntagma
