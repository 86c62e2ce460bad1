// Diversity and search, against the whole Gram matrix.
#include <algorithm>
#include <cmath>

#include "collections/sample.hpp"
#include "support/random_trees.hpp"

#include "syntagma/collections/search.hpp"

namespace syntagma {
namespace {

/// Over pairs of different trees, leaving out row and column `without`.
double mean_kernel(const MatrixD& gram, bool square, std::size_t without = SIZE_MAX) {
  double sum = 0, count = 0;
  for (std::size_t i = 0; i < gram.rows(); ++i) {
    for (std::size_t j = 0; j < gram.cols(); ++j) {
      if ((square && i == j) || i == without || j == without) continue;
      sum += gram(i, j);
      ++count;
    }
  }
  return sum / count;
}

double plain_discrepancy(const TreeKernel& kernel, Trees a, Trees b) {
  return mean_kernel(kernel.gram(a, a), true) + mean_kernel(kernel.gram(b, b), true) -
         2 * mean_kernel(kernel.gram(a, b), false);
}

const auto kRandomWords = std::make_shared<Space>(Space{{}, Matrix(0, 8)});

TEST(Diversity, ExactKernelsGiveTheMeanTheJackknifeAndTheDiscrepancy) {
  auto a = test::random_trees(30, 3, 1);
  a.emplace_back();
  const auto b = test::random_trees(20, 1, 2);
  for (const char* kind : {"wl", "add"}) {
    const auto kernel = make_kernel({kind}, kRandomWords);
    const auto report =
        measure_diversity(std::vector<Trees>{a, b}, {.kernel = {kind}}, kRandomWords);
    const MatrixD gram = kernel->gram(a, a);
    double variance = 0;
    for (std::size_t i = 0; i < 31; ++i)
      variance += std::pow(mean_kernel(gram, true, i) - mean_kernel(gram, true), 2) * 30 / 31;
    EXPECT_NEAR(report.collections[0].value, 1 - mean_kernel(gram, true), 1e-6);
    EXPECT_NEAR(report.collections[0].high - report.collections[0].value,
                2.0423 * std::sqrt(variance), 1e-5);
    EXPECT_NEAR(report.collections[1].value, 1 - mean_kernel(kernel->gram(b, b), true), 1e-6);
    EXPECT_NEAR(report.discrepancy->mmd_squared, plain_discrepancy(*kernel, a, b), 1e-6);
  }
}

TEST(Diversity, ThePValueIsTheShareOfSplitsThatAreAsFarApart) {
  const auto all = test::random_trees(7, 2, 3);
  const Trees a = Trees(all).first(3), b = Trees(all).last(4);
  for (const char* kind : {"wl", "add"}) {
    const auto kernel = make_kernel({kind}, kRandomWords);
    double share = 0;
    std::string sides = "aaabbbb";
    do {
      std::vector<Tree> x, y;
      for (std::size_t i = 0; i < 7; ++i) (sides[i] == 'a' ? x : y).push_back(all[i]);
      if (plain_discrepancy(*kernel, x, y) > plain_discrepancy(*kernel, a, b) - 1e-6)
        share += 1.0 / 35;
    } while (std::next_permutation(sides.begin(), sides.end()));
    const auto report = measure_diversity(std::vector{a, b},
                                          {.kernel = {kind}, .permutations = 20'000}, kRandomWords);
    EXPECT_NEAR(report.discrepancy->p_value, share, 0.012) << kind;
  }
}

TEST(Diversity, TheIntervalHoldsTheErrorOfDistributedTrees) {
  // With copies of three trees, hardly any of the error comes from sampling.
  std::vector<Tree> trees;
  for (const Tree& tree : test::random_trees(3, 2, 4)) trees.insert(trees.end(), 100, tree);
  for (const char* kind : {"tk", "stk0", "stk+1"}) {
    const double exact =
        1 - mean_kernel(make_kernel({kind}, kRandomWords)->gram(trees, trees), true);
    int covered = 0;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const DiversitySettings settings{.kernel = {.kind = kind, .dimensions = 128, .seed = seed}};
      const Diversity found =
          measure_diversity(std::vector<Trees>{trees}, settings, kRandomWords).collections[0];
      covered += found.low <= exact && exact <= found.high ? 1 : 0;
      EXPECT_LT(found.high - found.low, 0.2);
    }
    EXPECT_GE(covered, 17) << kind;
  }
}

TEST(Diversity, MatchingKeepsEachLengthEquallyOftenInEverySplit) {
  const std::vector<CollectionLengths> lengths{{"a", {3, 3, 3, 5, 64, 9}},
                                               {"b", {5, 5, 3, 3, 67, 10}}};
  const Sample sample(lengths, {.match_lengths = true, .permutations = 7});
  EXPECT_EQ(sample.size(0), 4);
  EXPECT_EQ(sample.size(1), 4);
  for (std::size_t split = 0; split < 8; ++split) {
    std::vector<std::uint32_t> first;
    for (std::size_t item = 0; item < 12; ++item) {
      if ((sample.sides(item)[0] >> split & 1) != 0)
        first.push_back(std::min(sample.length(item), 64U));
    }
    std::ranges::sort(first);
    EXPECT_EQ(first, (std::vector<std::uint32_t>{3, 3, 5, 64}));
  }
}

TEST(Diversity, NamesWhatTellsTwoCollectionsApart) {
  const std::vector a(9, parse_brackets("(NP (DT the) (NN dog))"));
  auto b = std::vector(9, parse_brackets("(NP (DT the) (NN cat))"));
  b.push_back(parse_brackets("(NN unmatched)"));
  for (const std::string kind : {"wl", "tk"}) {
    const DiversitySettings settings{.kernel = {kind}, .match_lengths = true, .fragments = 4};
    const auto report = measure_diversity(std::vector<Trees>{a, b}, settings);
    EXPECT_NEAR(report.collections[1].value, 0, 1e-6);
    EXPECT_LT(report.discrepancy->p_value, 0.005);
    ASSERT_EQ(report.discrepancy->fragments.size(), 4);
    for (const Fragment& fragment : report.discrepancy->fragments)
      EXPECT_NE(fragment.text.find(fragment.weight > 0 ? "dog" : "cat"), std::string::npos);
  }
  EXPECT_TRUE(
      test::refuses([&] { measure_diversity(std::vector{Trees(a).first(1)}); }, {"one tree"}));
  EXPECT_TRUE(test::refuses(
      [&] { measure_diversity(std::vector<Trees>{a}, {.kernel = {"partial"}}); }, {"use wl"}));
}

TEST(Search, GivesTheRankingOfTheMatrixAcrossBlocks) {
  const auto trees = test::random_trees(2100, 2, 6);
  const auto kernel = make_kernel({"tk"});
  const MatrixD gram = kernel->gram(Trees(trees).last(1), trees);
  std::vector<TreeMatch> plain;
  for (std::size_t t = 0; t < trees.size(); ++t)
    plain.push_back({0, t, std::round(gram(0, t) * 1e12) / 1e12});
  std::ranges::stable_sort(plain, std::greater(), &TreeMatch::score);
  plain.resize(50);
  EXPECT_TRUE(nearest_trees(*kernel, Trees(trees).last(1), trees, 50) == plain);

  auto planted = trees;
  planted[3] = planted[2099] = test::random_trees(4, 9, 7).at(0);
  ASSERT_GT(planted[3].size(), 60);
  EXPECT_TRUE(similar_pairs(*kernel, planted, 5, 60) == (std::vector<TreeMatch>{{3, 2099, 1}}));
}

}  // namespace
}  // namespace syntagma
