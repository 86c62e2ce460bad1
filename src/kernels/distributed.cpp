// DTK and DSTK: the Frobenius products of distributed trees.
#include <algorithm>
#include <cfloat>
#include <optional>

#include "kernels/encoder.hpp"
#include "kernels/families.hpp"
#include "kernels/products.hpp"

namespace syntagma {
namespace {

class DistributedKernel final : public TreeKernel {
 public:
  DistributedKernel(Smoothing smoothing, KernelSettings settings, SharedSpace space)
      : smoothing_(smoothing), settings_(std::move(settings)), space_(std::move(space)) {}

  MatrixD gram(Trees rows, Trees columns) const override {
    WordTable words = new_table();
    const FactoredTrees a = encode_trees(addresses(rows), settings_, words);
    std::optional<FactoredTrees> other;
    if (!same_trees(rows, columns)) other = encode_trees(addresses(columns), settings_, words);
    const FactoredTrees& b = other ? *other : a;
    if (a.word.empty() || b.word.empty()) return {a.size(), b.size()};

    MatrixD values = DistributedTile{a, b, words}.products();
    std::vector<double> left, right;
    for (std::size_t i = 0; i < a.size(); ++i) {
      left.push_back(other ? scale(a, i, words) : scale(a, i, [&] { return values(i, i); }));
    }
    for (std::size_t j = 0; j < b.size(); ++j)
      right.push_back(other ? scale(b, j, words) : left[j]);
    for (std::size_t i = 0; i < a.size(); ++i) {
      for (std::size_t j = 0; j < (other ? b.size() : i + 1); ++j) {
        values(i, j) = require_finite(values(i, j) * left[i] * right[j]);
      }
    }
    if (!other) mirror_lower(values);
    return values;
  }

  std::vector<double> pairs(Trees a, Trees b) const override {
    require_pairs(a, b);
    std::vector<const Tree*> both;
    for (std::size_t i = 0; i < a.size(); ++i) both.insert(both.end(), {&a[i], &b[i]});
    WordTable words = new_table();
    const FactoredTrees trees = encode_trees(both, settings_, words);
    std::vector<double> values;
    for (std::size_t i = 0; i < both.size(); i += 2) {
      values.push_back(require_finite(frobenius_product(trees, i, i + 1, words) *
                                      scale(trees, i, words) * scale(trees, i + 1, words)));
    }
    return values;
  }

  std::size_t feature_count() const override { return settings_.dimensions * new_table().width(); }

  Matrix features(Trees trees) const override {
    WordTable words = new_table();
    const FactoredTrees encoded = encode_trees(addresses(trees), settings_, words);
    Matrix rows(trees.size(), feature_count());
    for (std::size_t t = 0; t < trees.size(); ++t) {
      const double factor = scale(encoded, t, words);
      if (factor > FLT_MAX) refuse_huge_value();
      add_dense_block(encoded, t, words, 0, 0, static_cast<float>(factor),
                      {rows.row(t).data(), settings_.dimensions, words.width(), words.width()});
      if (settings_.normalize) continue;
      for (const float x : rows.row(t)) require_finite(x);
    }
    return rows;
  }

  /// A smoothed tree is as many vectors as it has words.
  std::size_t block_size() const override {
    const std::size_t numbers = std::size_t{1} << (smoothing_ == Smoothing::none ? 23 : 20);
    return std::clamp<std::size_t>(numbers / settings_.dimensions, 64, 2048);
  }

 private:
  WordTable new_table() const { return {space_.get(), smoothing_, settings_.zero_function_words}; }

  /// What a tree's stored terms are multiplied by; `self` gives their product with themselves.
  template <std::invocable Self>
  double scale(const FactoredTrees& trees, std::size_t tree, Self self) const {
    return (settings_.normalize ? Wide(self()).inverse_root() : Wide(1, trees.exponent[tree]))
        .to_double();
  }

  double scale(const FactoredTrees& trees, std::size_t tree, const WordTable& words) const {
    return scale(trees, tree, [&] { return frobenius_product(trees, tree, tree, words); });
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
