// Trees with so many equal nodes that an array for each pair of them would not fit.
#include <fmt/core.h>

#include "kernels/partial_sweep.hpp"
#include "kernels/subset_sweep.hpp"
#include "plain.hpp"
#include "support/memory.hpp"
#include "syntagma/kernels/fragments.hpp"

namespace syntagma {
namespace {

using test::peak_megabytes;

/// (S (NN w0) (NN w1) ...), or with `nested` (S (NN w0) (S (NN w1) ...)), of `distinct` words.
Tree long_tree(std::size_t words, std::size_t distinct, bool nested = false) {
  Tree tree;
  for (std::size_t w = 0; w < words; ++w) {
    const std::string form = fmt::format("w{}", w % distinct);
    tree.add_word(form, {form, form + "::n"});
    tree.add_node("NN", 1, 0);
  }
  for (std::size_t n = 1; n < (nested ? words : 2); ++n) tree.add_node("S", nested ? 2 : words, 0);
  return tree;
}

template <class Rule>
void expect_both_orders_agree(FragmentKind kind) {
  auto trees = test::random_trees(20, 4, 3);
  trees[0].append(trees[1]);
  const auto space = test::random_space();
  const KernelSettings settings{.lambda = 0.6, .mu = 0.3, .tags_as_leaves = true};
  for (const bool smoothed : {false, true}) {
    WordTable words(space.get(), Smoothing::plain);
    MatchTrees nodes(trees, kind, settings, smoothed ? &words : nullptr);
    const typename Rule::Index index(nodes, 0, trees.size());
    const WordSimilarities similarities(nodes, 0, trees.size(), nodes, index, words);
    RowSweep<Rule> sweep{Rule(kind, settings)};
    for (std::size_t row = 0; row < trees.size(); ++row) {
      std::vector<double> usual(index.by_tree ? row + 1 : trees.size()), wide = usual;
      sweep.run({nodes, index, &similarities, usual}, row);
      nodes.wide[row] = true;
      sweep.run({nodes, index, &similarities, wide}, row);
      ASSERT_GT(usual[row], 0);
      for (std::size_t j = 0; j <= row; ++j) ASSERT_NEAR(wide[j], usual[j], 1e-12 * usual[row]);
    }
  }
}

TEST(WideTree, TheSweepInLittleMemoryEqualsTheUsualOne) {
  expect_both_orders_agree<SubsetRule<double>>(FragmentKind::subset);
  expect_both_orders_agree<SubsetRule<double>>(FragmentKind::subtree);
  expect_both_orders_agree<PartialRule<double>>(FragmentKind::partial);
}

// An array of Delta for each of 2,000 waiting nodes would take 32 MB.
TEST(WideTree, ExactKernelsTakeMemoryInProportionToItsSize) {
  for (const bool nested : {false, true}) {
    const std::vector trees{long_tree(2000, 1, nested), long_tree(2, 1)};
    for (const char* kind : {"tk", "stk0", "subtree", "partial", "smoothed-partial"}) {
      const auto kernel = make_kernel({.kind = kind}, test::random_space());
      MatrixD gram;
      EXPECT_LT(peak_megabytes([&] { gram = kernel->gram(trees, trees); }), 12) << kind << nested;
      EXPECT_NEAR(gram(0, 0), 1, 1e-9) << kind;
    }
  }
}

TEST(WideTree, ItsSubsetTreesAreCountedExactly) {
  const std::vector trees{long_tree(3000, 1)};
  const double want = 0.01 * (3000.0 * 3000 + std::pow(1.01, 3000));
  EXPECT_NEAR(make_kernel({.lambda = 0.01, .normalize = false})->pairs(trees, trees)[0], want,
              1e-9 * want);
}

// All the nouns match, so the kernel with a tree of other structure is lambda |sum of vectors|^2.
TEST(WideTree, TheSimilaritiesOfManyDistinctWordsAreMadeInStrips) {
  constexpr std::size_t kWords = 9000;
  const std::vector flat{long_tree(kWords, kWords)}, nested{long_tree(kWords, kWords, true)};
  Space space{.vectors = test::random_matrix(kWords, 4, 1)};
  normalize_rows(space.vectors);
  std::vector<float> sum(4);
  for (std::size_t w = 0; w < kWords; ++w) {
    space.labels.intern(fmt::format("w{}::n", w));
    add_scaled(sum, 1, space.vectors.row(w));
  }
  const auto kernel = make_kernel({.kind = "stk0", .tags_as_leaves = true, .normalize = false},
                                  std::make_shared<Space>(std::move(space)));
  double value = 0;
  [[maybe_unused]] const double peak =
      peak_megabytes([&] { value = kernel->pairs(flat, nested)[0]; });
#ifndef __SANITIZE_ADDRESS__  // which keeps freed strips
  EXPECT_LT(peak, 60);
#endif
  EXPECT_NEAR(value, 0.4 * dot(sum, sum), 1e-3 * value);
}

TEST(WideTree, ADistributedTreeOfManyWordsHasUnitLength) {
  const std::vector trees{long_tree(5000, 5000)};
  const auto kernel =
      make_kernel({.kind = "dstk0", .lambda = 1e-4, .dimensions = 16}, test::random_space());
  Matrix features;
  EXPECT_LT(peak_megabytes([&] { features = kernel->features(trees); }), 100);
  EXPECT_NEAR(dot(features.row(0), features.row(0)), 1, 1e-3);
}

TEST(WideTree, OneThatCannotBeEncodedOrListedIsRefusedByName) {
  const std::vector trees{long_tree(24000, 24000), long_tree(24000, 1)};
  ::setenv("SLURM_MEM_PER_NODE", "1000", 1);
  EXPECT_TRUE(
      test::refuses([&] { make_kernel({.kind = "dtk", .dimensions = 65536})->features(trees); },
                    {"48001 nodes", "w0 w1 w2", "kernel.dimensions"}));
  ::unsetenv("SLURM_MEM_PER_NODE");
  EXPECT_TRUE(test::refuses([&] { shared_fragments(trees[1], trees[1], {}, nullptr); },
                            {"48001 nodes", "w0 w0", "too many fragments"}));
}

}  // namespace
}  // namespace syntagma
