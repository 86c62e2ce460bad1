// The kernel wl, and compact smoothed trees.
#include <map>
#include <set>

#include "support/random_trees.hpp"
#include "syntagma/kernels/weisfeiler_lehman.hpp"

namespace syntagma {
namespace {

std::map<std::string, double> plain_wl_counts(const Tree& tree, std::size_t iterations) {
  std::map<std::string, double> counts;
  std::vector<std::string> labels;
  for (Tree::Node n = 0; n < tree.size(); ++n) labels.push_back(tree.label(n));
  for (std::size_t iteration = 0; iteration <= iterations; ++iteration) {
    std::vector<std::multiset<std::string>> around(tree.size());
    for (Tree::Node n = 0; n < tree.size(); ++n) {
      ++counts[labels[n]];
      for (const Tree::Node child : tree.children(n)) {
        around[n].insert(labels[child]);
        around[child].insert(labels[n]);
      }
    }
    for (Tree::Node n = 0; n < tree.size(); ++n) {
      for (const std::string& label : around[n]) labels[n] += " " + label;
      labels[n] = "(" + labels[n] + ")";
    }
  }
  return counts;
}

TEST(WeisfeilerLehman, MatrixPairsAndFeaturesEqualPlainCounts) {
  auto trees = test::random_trees(40, 3, 1);
  trees.emplace_back();
  for (const std::size_t iterations : {0, 3}) {
    const KernelSettings raw{.kind = "wl", .normalize = false, .iterations = iterations};
    const KernelSettings unit{.kind = "wl", .iterations = iterations};
    const MatrixD gram = make_kernel(raw)->gram(trees, trees);
    const MatrixD few = make_kernel(unit)->gram(Trees(trees).first(3), trees);
    const SparseFeatures known = wl_features(Trees(trees).first(3), unit);
    const SparseFeatures all = wl_features(trees, unit, known.keys);
    for (std::size_t j = 0; j < trees.size(); ++j) {
      auto own = plain_wl_counts(trees[j], iterations);
      std::vector<double> row(known.keys.size());
      for (std::size_t e = all.starts[j]; e < all.starts[j + 1]; ++e)
        row[all.columns[e]] = all.values[e];
      for (std::size_t i = 0; i < 3; ++i) {
        double plain = 0, sparse = 0;
        for (const auto& [label, count] : plain_wl_counts(trees[i], iterations))
          plain += count * own[label];
        for (std::size_t e = known.starts[i]; e < known.starts[i + 1]; ++e)
          sparse += known.values[e] * row[known.columns[e]];
        ASSERT_EQ(gram(j, i), plain);
        const double cosine = plain == 0 ? 0 : plain / std::sqrt(gram(i, i) * gram(j, j));
        ASSERT_NEAR(few(i, j), cosine, 1e-14);
        ASSERT_NEAR(sparse, cosine, 1e-14);
        ASSERT_EQ(make_kernel(unit)->pairs({&trees[i], 1}, {&trees[j], 1})[0], few(i, j));
      }
    }
  }
}

TEST(WeisfeilerLehman, AFeatureIsShownWithItsNeighbours) {
  const std::vector trees{parse_brackets("(NP (NN dog))")};
  const KernelSettings settings{.kind = "wl", .tags_as_leaves = true};
  std::set<std::string> texts;
  for (const std::uint64_t key : wl_feature_keys(trees, settings))
    texts.insert(wl_feature_text(trees[0], key, settings));
  EXPECT_EQ(texts, (std::set<std::string>{"NP", "NN", "_", "NP[NN]", "NN[NP _]", "_[NN]",
                                          "NP[NN[NP _]]", "NN[NP[NN] _[NN]]", "_[NN[NP _]]"}));
}

TEST(CompactTrees, EstimateTheSmoothedKernelsWithoutBias) {
  const auto trees = test::random_trees(4, 2, 5);
  const auto space = std::make_shared<Space>(Space{{}, Matrix(0, 3)});
  for (const std::string kind : {"stk0", "stk+1"}) {
    const MatrixD exact =
        make_kernel({.kind = kind, .normalize = false}, space)->gram(trees, trees);
    MatrixD mean(4, 4);
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
      const MatrixD own =
          make_kernel({.kind = "c" + kind, .seed = seed, .normalize = false, .repeats = 2}, space)
              ->gram(trees, trees);
      for (std::size_t e = 0; e < 16; ++e) mean.values()[e] += own.values()[e] / 40;
    }
    for (std::size_t e = 0; e < 16; ++e)
      EXPECT_NEAR(mean.values()[e], exact.values()[e],
                  0.04 * std::sqrt(exact(e / 4, e / 4) * exact(e % 4, e % 4)));
  }
}

}  // namespace
}  // namespace syntagma
