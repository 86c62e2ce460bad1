// Edit distances, against the recursion that defines them.
#include "syntagma/syntax/edit_distance.hpp"

#include <fmt/core.h>

#include <array>
#include <map>

#include "support/random_trees.hpp"
#include "syntax/edit_paths.hpp"

namespace syntagma {
namespace {

/// Between the forests of the nodes from `i0` to `i` and from `j0` to `j`.
struct PlainEdits {
  const Tree &a, &b;
  const EditCosts& costs;
  std::map<std::array<Tree::Node, 4>, double> known;

  static Tree::Node first(const Tree& tree, Tree::Node n) {
    return tree.children(n).empty() ? n : first(tree, tree.children(n)[0]);
  }
  double cost(const std::string& from, const std::string& to) const {
    for (const LabelCost& edit : costs.labels) {
      if (edit.from == from && edit.to == to) return edit.cost;
    }
    if (from.empty() || to.empty()) return from.empty() ? costs.insertion : costs.deletion;
    return from == to ? 0 : costs.renaming;
  }
  double operator()(Tree::Node i0, Tree::Node i, Tree::Node j0, Tree::Node j) {
    if (i0 == i && j0 == j) return 0;
    if (const auto found = known.find({i0, i, j0, j}); found != known.end()) return found->second;
    double best = 1e9;
    if (i0 < i) best = (*this)(i0, i - 1, j0, j) + cost(a.label(i - 1), "");
    if (j0 < j) best = std::min(best, (*this)(i0, i, j0, j - 1) + cost("", b.label(j - 1)));
    if (i0 < i && j0 < j) {
      const Tree::Node x = first(a, i - 1), y = first(b, j - 1);
      best = std::min(best, (*this)(i0, x, j0, y) + (*this)(x, i - 1, y, j - 1) +
                                cost(a.label(i - 1), b.label(j - 1)));
    }
    return known[{i0, i, j0, j}] = best;
  }
};

/// A spine whose leaves hang to the left (0), to the right (1) or to each side in turn (2).
Tree comb(std::size_t teeth, std::size_t shape, std::uint64_t seed) {
  Random random(seed, "comb");
  std::string text = "x";
  for (std::size_t t = 0; t < teeth; ++t) {
    const std::string leaf(1, static_cast<char>('a' + random.below(3)));
    const bool left = shape == 0 || (shape == 2 && t % 2 == 0);
    text = left ? fmt::format("(n {} {})", leaf, text) : fmt::format("(n {} {})", text, leaf);
  }
  return parse_brackets(text, {.verbatim = true});
}

TEST(EditDistance, EqualsThePlainRecursionUnderAnyCosts) {
  auto trees = test::random_trees(10, 2, 1);
  trees.emplace_back();
  const EditCosts given{
      0.3, 1.25, 0.7, {{"NN", "VB", 0.1}, {"VB", "NN", 9}, {"w0", "", 0}, {"", "NP", 2}}};
  for (const EditCosts& costs : {EditCosts(), given}) {
    const MatrixD distances = edit_distances(trees, trees, costs);
    for (std::size_t i = 0; i < trees.size(); ++i) {
      for (std::size_t j = 0; j < trees.size(); ++j) {
        PlainEdits plain{trees[i], trees[j], costs};
        ASSERT_NEAR(distances(i, j), plain(0, trees[i].size(), 0, trees[j].size()), 1e-12);
      }
    }
  }
}

TEST(EditDistance, HeavyPathsAndFirstChildrenFindTheSameGain) {
  auto trees = test::random_trees(6, 4, 2);
  trees.push_back(comb(30, 2, 1));
  EditGains gains({.renaming = 1.5});
  for (const Tree& x : trees) {
    for (const Tree& y : trees) {
      const EditOrder a(x, false, gains), b(y, false, gains);
      BasicMatrix<Gain> heavy(a.size() + 1, b.size() + 2);
      for (std::uint32_t n = 0; n < a.size(); ++n) gains.fill(a.labels[n], b.labels, &heavy(n, 0));
      BasicMatrix<Gain> left = heavy;
      match_along_heavy_paths(a, {x, true, gains}, b, {y, true, gains}, heavy);
      std::vector<Gain> scratch;
      for (std::size_t next = 0; next < b.keyroots.size(); next = KeyrootColumns(b, next).end)
        match_along_first_children(a, {b, next}, left, scratch);
      ASSERT_TRUE(heavy == left);
    }
  }
}

TEST(EditDistance, BytesAndWideNumbersFindTheSameDistance) {
  auto trees = test::random_trees(40, 3, 5);
  for (const std::size_t shape : {0, 1, 2}) trees.push_back(comb(30, shape, shape));
  // Around the most nodes that fit in a register.
  for (const std::size_t leaves : {0, 60, 61, 62, 63}) {
    std::string text = "(n";
    for (std::size_t leaf = 0; leaf < leaves; ++leaf) text += leaf % 3 == 0 ? " a" : " b";
    trees.push_back(parse_brackets(text + ")", {.verbatim = true}));
  }
  for (const EditCosts& costs : {EditCosts(), EditCosts{2, 3, 1}, EditCosts{1, 0.5, 9},
                                 EditCosts{0.3, 1.25, 0.7}, EditCosts{0, 0, 0}}) {
    EditCosts listed = costs;  // with a listed label, bytes are not used
    listed.labels = {{"absent", "", 1}};
    ASSERT_TRUE(edit_distances(trees, trees, costs) == edit_distances(trees, trees, listed));
  }
}

TEST(EditDistance, AdverseShapesAreSolvedOrRefused) {
  // The shorter comb is the lower part of the longer, so the rest is deleted or inserted.
  for (const std::size_t shape : {0, 1, 2}) {
    const Tree large = comb(shape == 2 ? 120 : 600, shape, 3), small = comb(100, shape, 3);
    EXPECT_EQ(edit_distance(large, small, {.deletion = 2}), 2 * (large.size() - small.size()));
    EXPECT_EQ(edit_distance(small, large, {.deletion = 2}), large.size() - small.size());
  }
  const Tree huge = comb(2500, 2, 4);
  EXPECT_TRUE(test::refuses([&] { edit_distance(huge, huge); }, {"5001 nodes", "limits"}));
}

TEST(EditDistance, ARenamingHoldsBothWaysAndBadCostsAreRefused) {
  const Tree noun = parse_brackets("(NN a)"), name = parse_brackets("(NNP a)");
  EXPECT_EQ(edit_distance(name, noun, {.labels = {{"NN", "NNP", 0.1}}}), 0.1);
  EXPECT_EQ(edit_distance(name, noun, {.renaming = 1e30}), 2);
  EXPECT_TRUE(test::refuses([] { EditCosts{.deletion = -1}.check(); }, {"deleting"}));
  EXPECT_TRUE(test::refuses(
      [] {
        EditCosts{.labels = {{"a", "", 1}, {"a", "", 2}}}.check();
      },
      {"twice"}));
}

}  // namespace
}  // namespace syntagma
