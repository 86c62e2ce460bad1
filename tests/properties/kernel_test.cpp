// Every kernel is symmetric and positive semi-definite, and its values do not depend on which other
// trees they are computed with.
#include <algorithm>

#include "properties/property.hpp"
#include "syntagma/compat/learn.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/kernels/nystrom.hpp"
#include "syntagma/learn/pair_kernel.hpp"
#include "syntagma/syntax/brackets.hpp"

namespace syntagma::test {
namespace {

// Of the largest value; word vectors and distributed trees are floats.
constexpr double kRounding = 2e-5;

/// Some are empty, some are forests, and some are alike, which leaves an eigenvalue no room to
/// fall.
std::vector<Tree> draw_trees(std::size_t count) {
  std::vector<Tree> trees;
  while (trees.size() < count) {
    const std::size_t kind = draw(0, 9);
    Tree tree = kind == 9 ? Tree() : parse_brackets(draw_brackets());
    if (kind == 8) tree.append(parse_brackets(draw_brackets()));
    trees.push_back(kind == 7 && !trees.empty() ? trees.front() : tree);
  }
  return trees;
}

std::unique_ptr<TreeKernel> draw_kernel(const std::string& kind) {
  const auto tenths = [] { return static_cast<double>(draw(1, 10)) / 10; };
  const std::vector<std::string> keys{"dog::n", "cat::n", "see::n", "dog::v", "see::v", "cat::x"};
  const auto words = std::make_shared<Space>(
      Space{StringIndex(keys), random_matrix(keys.size(), draw(2, 5), draw_seed())});
  return make_kernel({.kind = kind,
                      .lambda = tenths(),
                      .mu = tenths(),
                      .terminal_factor = 2 * tenths(),
                      .threshold = -1,  // no other threshold promises a semi-definite matrix
                      .tags_as_leaves = draw_flag(),
                      .dimensions = draw(16, 70),
                      .seed = draw_seed(),
                      .normalize = draw_flag()},
                     words);
}

double rounding_of(const MatrixD& gram) {
  return kRounding * std::max(1e-9, std::ranges::max(gram.values()));
}

void require_symmetric_and_semi_definite(const MatrixD& gram, const std::string& kind) {
  const double rounding = rounding_of(gram);
  for (std::size_t i = 0; i < gram.rows(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      require_near(gram(i, j), gram(j, i), rounding, kind + " is not symmetric");
  }
  require_near(std::min(symmetric_eigen(gram).values.front(), 0.0), 0, 4 * rounding,
               kind + " has a negative eigenvalue");
}

std::vector<std::string> kernel_kinds() {
  std::vector<std::string> kinds = kernel_names();
  kinds.emplace_back("0.7 stk+1 + 0.3 add");
  return kinds;
}

TEST(TreeKernels, AreSymmetricAndPositiveSemiDefinite) {
  for (const std::string& kind : kernel_kinds()) {
    for_all(15, [&] {
      // A copy, since between a span and itself one half is only mirrored.
      const std::vector<Tree> trees = draw_trees(draw(2, 9)), copy(trees.begin(), trees.end());
      std::unique_ptr<TreeKernel> kernel = draw_kernel(kind);
      require_symmetric_and_semi_definite(kernel->gram(trees, copy), kind);
      if (trees.front().empty()) return;
      Nystrom model = fit_nystrom(*kernel, trees, 3, 1);
      kernel = make_nystrom_kernel(std::move(kernel), std::move(model), draw_flag());
      require_symmetric_and_semi_definite(kernel->gram(trees, copy), "Nyström's " + kind);
    });
  }
}

TEST(TreeKernels, TilesAndPairsAreThoseOfTheWholeMatrix) {
  for (const std::string& kind : kernel_kinds()) {
    for_all(10, [&] {
      const std::vector<Tree> drawn = draw_trees(draw(2, 9));
      const Trees trees = drawn;
      const auto kernel = draw_kernel(kind);
      const MatrixD whole = kernel->gram(trees, trees);
      const std::vector<std::size_t> cuts = draw_cuts(trees.size());
      const auto block = [&](std::size_t b) {
        return trees.subspan(cuts[b], cuts[b + 1] - cuts[b]);
      };
      for (std::size_t r = 0; r + 1 < cuts.size(); ++r) {
        for (std::size_t c = 0; c + 1 < cuts.size(); ++c) {
          const MatrixD tile = kernel->gram(block(r), block(c));
          for (std::size_t k = 0; k < block(r).size() * block(c).size(); ++k) {
            const std::size_t i = k / tile.cols(), j = k % tile.cols();
            require_near(tile(i, j), whole(cuts[r] + i, cuts[c] + j), rounding_of(whole), kind);
          }
        }
      }
      const auto neighbours = kernel->pairs(trees.first(trees.size() - 1), trees.subspan(1));
      for (std::size_t i = 0; i + 1 < trees.size(); ++i)
        require_near(neighbours.at(i), whole(i, i + 1), rounding_of(whole), "a pair of " + kind);
    });
  }
}

TEST(PairKernels, AreSymmetricAndPositiveSemiDefinite) {
  for (const std::string& name : pair_kernel_names()) {
    for_all(10, [&] {
      PairKernel pair = find_pair_kernel(name);
      pair.degree = static_cast<unsigned>(draw(1, 2));
      pair.weight = static_cast<double>(draw(1, 8)) / 4;
      const std::size_t count = draw(2, 9);
      const std::vector<Tree> a = draw_trees(count), b = draw_trees(count);
      const auto kernel = draw_kernel(draw_from<std::string>({"tk", "stk+1", "dtk", "add"}));
      const auto kappa = [&](std::size_t i) {
        const auto [row, column] = needed_sides(pair.structure).at(i);
        return matrix_cast<float>(kernel->gram(row == Side::a ? a : b, column == Side::a ? a : b));
      };
      const auto s =
          matrix_cast<double>(random_matrix(count, pair.similarities.size(), draw_seed()));
      require_symmetric_and_semi_definite(matrix_cast<double>(pair_gram(pair, kappa, s, s)), name);
    });
  }
}

}  // namespace
}  // namespace syntagma::test
