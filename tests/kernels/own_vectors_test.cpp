// Trees whose words have vectors of their own.
#include "kernels/plain.hpp"
#include "support/support.hpp"
#include "syntagma/kernels/nystrom.hpp"
#include "syntagma/syntax/brackets.hpp"

namespace syntagma {
namespace {

/// The same trees twice: with their own vectors, and with a key for each occurrence in a space.
struct Occurrences {
  static constexpr std::size_t kWidth = 6;
  std::vector<Tree> own = test::random_trees(12, 3, 5), keyed;
  std::shared_ptr<Space> space =
      std::make_shared<Space>(Space{{}, test::random_matrix(5000, kWidth, 3)});
  std::shared_ptr<Space> no_rows =
      std::make_shared<Space>(Space{{}, Matrix(0, kWidth), EncoderName()});

  Occurrences() {
    normalize_rows(space->vectors);
    for (Tree& tree : own) {
      const float* const first = space->vectors.row(space->labels.size()).data();
      Tree& copy = keyed.emplace_back();
      for (Tree::Node n = 0; n < tree.size(); ++n) {
        const auto children = tree.children(n);
        std::size_t head = 0;
        while (head < children.size() && tree.head(children[head]) != tree.head(n)) ++head;
        if (!tree.is_word(n)) {
          copy.add_node(tree.label(n), children.size(), head);
          continue;
        }
        const std::string key = std::to_string(space->labels.size()) + tree.head_key(n);
        space->labels.intern(key);
        copy.add_word(tree.label(n), {tree.label(n), key}, children.size());
      }
      const std::size_t words = tree.words().size();
      tree.set_vectors({words, kWidth, {first, first + words * kWidth}});
    }
  }
};

void expect_same_values(const MatrixD& got, const MatrixD& expected) {
  ASSERT_EQ(got.values().size(), expected.values().size());
  for (std::size_t i = 0; i < got.values().size(); ++i)
    ASSERT_NEAR(got.data()[i], expected.data()[i], 1e-4) << i;
}

TEST(OwnVectors, GiveEveryKernelWhatAKeyForEachOccurrenceWould) {
  const Occurrences trees;
  for (const std::string& kind : kernel_names()) {
    if ((kernel_reads(kind) & kReadsVectors) == 0) continue;
    SCOPED_TRACE(kind);
    const KernelSettings settings{.kind = kind, .tags_as_leaves = true, .dimensions = 64};
    const auto kernel = make_kernel(settings, trees.no_rows);
    const MatrixD expected = make_kernel(settings, trees.space)->gram(trees.keyed, trees.keyed);
    expect_same_values(kernel->gram(trees.own, trees.own), expected);
    expect_same_values(kernel->gram(trees.own, std::vector(trees.own)), expected);
    EXPECT_NEAR(kernel->pairs(Trees(trees.own).first(1), Trees(trees.own).last(1))[0],
                expected(0, 11), 1e-4);
  }
}

TEST(OwnVectors, GiveASquareMatrixFromHalfOfTheProducts) {
  std::vector<Tree> trees = test::random_trees(400, 3, 6);
  for (std::size_t t = 0; t < trees.size(); ++t)
    trees[t].set_vectors(test::random_matrix(trees[t].words().size(), 4, t));
  trees.push_back(trees[0]);
  const auto kernel = make_kernel({.kind = "stk0", .tags_as_leaves = true},
                                  std::make_shared<Space>(Space{{}, Matrix(0, 4)}));
  expect_same_values(kernel->gram(trees, trees), kernel->gram(trees, std::vector(trees)));
}

TEST(OwnVectors, ReachTheLandmarks) {
  const Occurrences trees;
  auto exact = make_kernel({"stk0"}, trees.no_rows);
  const MatrixD expected = exact->gram(trees.own, trees.own);
  // One tree twice, with other vectors, is two landmarks.
  std::vector<Tree> twice{trees.own[0], trees.own[0], trees.own[0]};
  twice[1].set_vectors(test::random_matrix(twice[1].words().size(), Occurrences::kWidth, 9));
  EXPECT_EQ(fit_nystrom(*exact, twice, 3, 1).landmarks.size(), 2U);
  Nystrom fitted = fit_nystrom(*exact, trees.own, 12, 1);
  expect_same_values(
      make_nystrom_kernel(std::move(exact), fitted, true)->gram(trees.own, trees.own), expected);
}

TEST(OwnVectors, OfTextsGiveTheKernelText) {
  std::vector<Tree> trees(2, parse_brackets("(NP (NN cat))"));
  trees[0].set_vectors({1, 2, {1, 0}}, {3, 4});
  trees[1].set_vectors({1, 2, {1, 0}}, {0, 2});
  trees.emplace_back();
  const MatrixD values =
      make_kernel({"text"}, std::make_shared<Space>(Space{{}, Matrix(0, 2)}))->gram(trees, trees);
  EXPECT_NEAR(values(0, 1), std::exp(2 * (0.8 - 1)), 1e-6);
  EXPECT_EQ(values(0, 2), 0);
}

TEST(OwnVectors, ThatAreMissingOrDoNotFitAreRefused) {
  const Occurrences trees;
  const auto kernel = make_kernel({"stk0"}, trees.no_rows);
  EXPECT_TRUE(
      test::refuses([&] { kernel->gram(trees.own, trees.keyed); }, {"no vectors of its own"}));
  std::vector<Tree> other{parse_brackets("(NP (NN cat))")};
  EXPECT_TRUE(
      test::refuses([&] { other[0].set_vectors(Matrix(2, 3)); }, {"1 words got 2 vectors"}));
  EXPECT_TRUE(test::refuses([&] { other[0].set_vectors({1, 1, {NAN}}); }, {"not finite"}));
  other[0].set_vectors(Matrix(1, 3));
  EXPECT_TRUE(test::refuses([&] { kernel->gram(other, other); }, {"3 numbers, and 6"}));
}

}  // namespace
}  // namespace syntagma
