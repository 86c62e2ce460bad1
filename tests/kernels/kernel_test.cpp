#include <algorithm>
#include <fstream>

#include "kernels/convolution.hpp"
#include "kernels/encoder.hpp"
#include "plain.hpp"
#include "syntagma/kernels/fragments.hpp"
#include "syntagma/kernels/nystrom.hpp"
#include "syntagma/syntax/tree_file.hpp"

namespace syntagma {
namespace {

using test::PlainKernel;
using test::random_space;
using test::random_trees;

KernelSettings raw(std::string kind) { return {.kind = std::move(kind), .normalize = false}; }

MatrixD gram_of(const KernelSettings& settings, Trees trees) {
  return make_kernel(settings, random_space())->gram(trees, trees);
}

double worst_difference(const MatrixD& a, const MatrixD& b) {
  double worst = 0;
  for (std::size_t i = 0; i < a.values().size(); ++i) {
    const double difference = std::abs(a.values()[i] - b.values()[i]);
    if (!(difference <= worst)) worst = std::isnan(difference) ? INFINITY : difference;
  }
  return worst;
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::vector<double> read_oracle(const std::string& name) {
  std::ifstream file(test::data_path("oracles/" + name));
  std::vector<double> values;
  for (double value = 0; file >> value;) values.push_back(value);
  return values;
}

TEST(ExactKernel, CountsTheFragmentsOfASmallPhrase) {
  const std::vector trees{parse_brackets("(NP (DT the) (NN dog))"),
                          parse_brackets("(NP (DT the) (NN cat))")};
  const MatrixD gram = gram_of(raw("tk"), trees);
  EXPECT_NEAR(gram(0, 0), 0.4 + 0.4 + 0.4 * 1.4 * 1.4, 1e-12);
  EXPECT_NEAR(gram(0, 1), 0.4 + 0.4 * 1.4, 1e-12);
}

TEST(ExactKernel, EqualsThePlainRecursionInBlocksAndPairs) {
  const auto trees = random_trees(14, 3, 1);
  const Trees rows = Trees(trees).first(5), columns = Trees(trees).subspan(5);
  for (const char* kind : {"tk", "stk0", "stk+1", "subtree", "partial", "smoothed-partial"}) {
    for (const bool tags : {false, true}) {
      KernelSettings settings{kind, 0.6, 0.3, 2, 0.1, tags};
      settings.normalize = tags;
      const PlainKernel plain{settings, random_space()};
      const auto kernel = make_kernel(settings, random_space());
      const MatrixD square = kernel->gram(trees, trees), block = kernel->gram(rows, columns);
      const auto pairs = kernel->pairs(rows, columns.first(5));
      std::vector<double> norms;
      for (const Tree& tree : trees) norms.push_back(tags ? std::sqrt(plain(tree, tree)) : 1);
      for (std::size_t i = 0; i < trees.size(); ++i) {
        for (std::size_t j = i; j < trees.size(); ++j) {
          const double want = plain(trees[i], trees[j]) / (norms[i] * norms[j]);
          const double slack = 1e-5 * (1 + std::abs(want));
          ASSERT_NEAR(square(i, j), want, slack) << kind << tags << ' ' << i << ' ' << j;
          ASSERT_EQ(square(i, j), square(j, i));
          ASSERT_NEAR(i < 5 && j >= 5 ? block(i, j - 5) : want, want, slack) << kind;
          ASSERT_NEAR(i < 5 && j == i + 5 ? pairs[i] : want, want, slack) << kind;
        }
      }
    }
  }
}

TEST(ExactKernel, TheRecursionEqualsEnumerationOfAllFragments) {
  const auto trees = random_trees(6, 2, 2);
  const PlainKernel plain{raw("stk+1"), random_space()};
  for (const Tree& a : trees) {
    for (const Tree& b : trees) {
      double sum = 0;
      for (Tree::Node x = 0; x < a.size(); ++x) {
        const auto ours = test::enumerate_fragments(a, x);
        for (Tree::Node y = 0; y < b.size(); ++y) {
          for (const auto& [text, size] : test::enumerate_fragments(b, y)) {
            if (!ours.contains(text)) continue;
            sum += std::pow(0.4, size) * plain.similarity(a.head_key(x), b.head_key(y));
          }
        }
      }
      ASSERT_NEAR(plain(a, b), sum, 1e-9);
    }
  }
}

TEST(ExactKernel, EqualsSvmLightTk) {
  SKIP_WITHOUT_DATA();
  const auto trees =
      read_tree_file(test::data_path("oracles/svmlight-tk/trees.mrg"), {.raw_labels = true});
  const auto want = read_oracle("svmlight-tk/gram.tsv");
  const MatrixD gram = gram_of(raw("tk"), trees);
  ASSERT_EQ(gram.values().size(), 40 * 40);
  ASSERT_EQ(want.size(), 40 * 40);
  for (std::size_t i = 0; i < want.size(); ++i)
    ASSERT_NEAR(gram.values()[i], want[i], 1e-9 * want[i]) << i;
}

TEST(ExactKernel, EqualsKelp) {
  SKIP_WITHOUT_DATA();
  const auto trees =
      read_tree_file(test::data_path("oracles/kelp/TREC_10.coarse.klp.gz"), {.view = "grct"});
  for (const auto& [kind, name] :
       {std::pair{"tk", "sstk"}, {"subtree", "stk"}, {"partial", "ptk"}}) {
    const auto want = read_oracle(std::string("kelp/") + name + "_scores.txt");
    const auto got = make_kernel({.kind = kind, .terminal_factor = 5, .as_kelp = true})
                         ->pairs(Trees(trees).first(499), Trees(trees).subspan(1));
    ASSERT_EQ(want.size(), got.size());
    for (std::size_t i = 0; i < want.size(); ++i) ASSERT_NEAR(got[i], want[i], 1e-6) << kind << i;
  }
}

TEST(ExactKernel, AsKelpKeepsItsClassesOfFunctionWordsApart) {
  const std::vector<std::string> keys{"the::x", "who::x"};
  const auto space = std::make_shared<Space>(Space{StringIndex(keys), Matrix(2, 2, {1, 0, 3, 4})});
  const std::vector trees{parse_brackets("(POS##DT(LEX##the::d))"),
                          parse_brackets("(POS##WP(LEX##who::w))")};
  KernelSettings settings = raw("smoothed-partial");
  EXPECT_NEAR(make_kernel(settings, space)->gram(trees, trees)(0, 1), 0.6 * 0.4 * 0.16, 1e-7);
  settings.as_kelp = true;
  EXPECT_EQ(make_kernel(settings, space)->gram(trees, trees)(0, 1), 0);
}

TEST(ExactKernel, SplitsManyColumnsWithoutChangingAValue) {
  // With this many nodes waiting for their parent, an index takes only some 17,000 column nodes.
  std::string words;
  for (int w = 0; w < 4000; ++w) words += "(NN x" + std::to_string(w) + ")";
  auto trees = random_trees(20, 3, 3);
  const MatrixD want = gram_of({"stk0"}, trees);
  trees.insert(trees.begin() + 10, 3, parse_brackets(words));
  const MatrixD got = gram_of({"stk0"}, trees);
  EXPECT_NEAR(got(10, 12), 1, 1e-6);
  for (std::size_t i = 0; i < 20; ++i) EXPECT_NEAR(got(22, i < 10 ? i : i + 3), want(19, i), 1e-6);
}

// A chain of 35,000 nodes after every hundred trees makes for several indexes, some of them with
// counts for every tree, and for bands that are mirrored across their borders.
TEST(ExactKernel, ManyTreesInSeveralIndexesEqualThePlainRecursion) {
  constexpr std::size_t kPeriod = 101;
  auto trees = random_trees(4 * kPeriod + 50, 2, 5);
  for (std::size_t t = kPeriod - 1; t < trees.size(); t += kPeriod) {
    trees[t] = parse_brackets("(X w)");
    for (int n = 0; n < 35000; ++n) trees[t].add_node("N" + std::to_string(n), 1, 0);
  }
  for (const char* kind : {"tk", "stk+1", "subtree", "partial", "smoothed-partial"}) {
    const KernelSettings settings{kind, 0.6, 0.3, 2, 0.1};
    const PlainKernel plain{settings, random_space()};
    const auto kernel = make_kernel(settings, random_space());
    const MatrixD square = kernel->gram(trees, trees);
    const MatrixD block = kernel->gram(Trees(trees).first(40), trees);
    const double slack = kernel_reads(kind) & kReadsVectors ? 1e-5 : 1e-13;
    for (std::size_t j = 0; j < trees.size(); ++j) {
      for (std::size_t i = 0; i < j; ++i) ASSERT_EQ(square(i, j), square(j, i)) << kind;
      for (const std::size_t i : {j % 40, j * 7 % trees.size()}) {
        const Tree &a = trees[i], &b = trees[j];
        if (a.size() > 1000 || b.size() > 1000) continue;
        const double want = plain(a, b) / std::sqrt(plain(a, a) * plain(b, b));
        ASSERT_NEAR(square(i, j), want, slack) << kind << ' ' << i << ' ' << j;
        ASSERT_NEAR(i < 40 ? block(i, j) : want, want, slack) << kind << ' ' << i << ' ' << j;
      }
    }
  }
}

TEST(ExactKernel, PartialTreesInWideNumbersEqualThoseInDoubles) {
  auto trees = random_trees(30, 3, 6);
  const KernelSettings settings{.kind = "partial", .lambda = 1, .mu = 1};
  const MatrixD want = gram_of(settings, trees);
  trees.push_back(parse_brackets("(NP " + repeated("(NN w0)", 400) + ")"));
  const MatrixD got = gram_of(settings, trees);
  for (std::size_t i = 0; i < want.rows(); ++i) {
    for (std::size_t j = 0; j < want.cols(); ++j) ASSERT_NEAR(got(i, j), want(i, j), 1e-13);
  }
}

TEST(ExactKernel, AWordWithoutAVectorMatchesItself) {
  const std::vector trees{parse_brackets("(NNP Zork)")};
  EXPECT_NEAR(gram_of(raw("stk0"), trees)(0, 0), 0.4, 1e-6);
}

TEST(EveryKernel, IsSymmetricPositiveSemidefiniteAndZeroOnAnEmptyTree) {
  auto trees = random_trees(25, 3, 4);
  trees.emplace_back();
  for (const std::string& kind : kernel_names()) {
    const MatrixD gram = gram_of({.kind = kind, .threshold = -1, .dimensions = 64}, trees);
    EXPECT_GT(symmetric_eigen(gram).values.front(), -1e-5) << kind;
    for (std::size_t i = 0; i < 25; ++i) {
      ASSERT_NEAR(gram(i, i), 1, 1e-5) << kind;
      ASSERT_EQ(gram(i, 25), 0) << kind;
      ASSERT_EQ(gram(i, 3), gram(3, i)) << kind;
    }
    const Trees empty = Trees(trees).last(1);
    EXPECT_EQ(gram_of({.kind = kind}, empty)(0, 0), 0) << kind;
    EXPECT_EQ(make_kernel({.kind = kind}, random_space())->pairs(empty, empty)[0], 0) << kind;
  }
}

TEST(EveryKernel, StaysFiniteOnHugeTrees) {
  // With lambda = 1 the first two have 2^1100 fragments; the third is 5,000 deep.
  std::string children, chain;
  for (int i = 0; i < 1100; ++i) children += "(T" + std::to_string(i) + " w)";
  for (int i = 0; i < 5000; ++i) chain += "(N" + std::to_string(i) + " ";
  const std::vector trees{parse_brackets("(A " + children + "(NN w0))"),
                          parse_brackets("(A " + children + "(NN w1))"),
                          parse_brackets(chain + "w" + repeated(")", 5000)),
                          parse_brackets("(A " + repeated("(NN w0)", 400) + ")")};
  for (const char* kind : {"tk", "stk+1", "subtree", "partial", "dtk", "dstk0"}) {
    const auto kernel = make_kernel({.kind = kind, .lambda = 1, .mu = 1}, random_space());
    const MatrixD gram = kernel->gram(trees, trees);
    for (const double value : gram.values()) ASSERT_LE(std::abs(value), 1 + 1e-4) << kind;
    for (std::size_t i = 0; i < 4; ++i) EXPECT_NEAR(gram(i, i), 1, 1e-4) << kind;
    EXPECT_NEAR(kernel->pairs({&trees[0], 1}, {&trees[1], 1})[0], gram(0, 1), 1e-4) << kind;
  }
  // They differ in one child of many, which halves the fragments that they share.
  EXPECT_NEAR(gram_of({.lambda = 1}, trees)(0, 1), 0.5, 1e-12);
  for (const char* kind : {"tk", "dtk"}) {
    EXPECT_TRUE(
        test::refuses([&] { gram_of({.kind = kind, .lambda = 1, .normalize = false}, trees); },
                      {"too large", "normalize"}));
  }
}

TEST(EveryKernel, RefusesBadSettings) {
  EXPECT_TRUE(test::refuses([] { make_kernel({"dstk1"}); }, {"dstk1", "dstk+1"}));
  EXPECT_TRUE(test::refuses([] { make_kernel({"tk +"}); }, {"not a kernel"}));
  EXPECT_TRUE(test::refuses([] { make_kernel({"-1 tk"}); }, {"weight"}));
  EXPECT_TRUE(test::refuses([] { make_kernel({"stk0"}); }, {"word vectors"}));
  EXPECT_TRUE(test::refuses([] { make_kernel({.lambda = 0}); }, {"lambda"}));
  EXPECT_TRUE(test::refuses([] { make_kernel({})->features({}); }, {"no explicit features"}));
}

TEST(DistributedKernel, ConvergesToTheExactOneOnTheWorstOfManySeeds) {
  const auto trees = random_trees(8, 3, 5);
  for (const auto& [distributed, exact] :
       {std::pair{"dtk", "tk"}, {"dstk0", "stk0"}, {"dstk+1", "stk+1"}}) {
    const MatrixD want = gram_of(raw(exact), trees);
    for (const std::size_t dimensions : {256, 4096}) {
      double worst = 0;
      for (std::uint64_t seed = 0; seed < 20; ++seed) {
        KernelSettings settings = raw(distributed);
        settings.dimensions = dimensions;
        settings.seed = seed;
        const MatrixD got = gram_of(settings, trees);
        for (std::size_t i = 0; i < trees.size(); ++i) {
          for (std::size_t j = 0; j <= i; ++j) {
            worst = std::max(worst,
                             std::abs(got(i, j) - want(i, j)) / std::sqrt(want(i, i) * want(j, j)));
          }
        }
      }
      // One entry errs by about 2 / sqrt(m), and this is the worst of 720.
      EXPECT_LT(worst * std::sqrt(dimensions), 15) << distributed << ' ' << dimensions;
    }
  }
}

TEST(DistributedKernel, ConvolutionByFftEqualsTheDirectSum) {
  for (const std::size_t m : {8, 9, 10, 12, 14, 16, 18, 33, 64}) {
    // The product with unit vector j shows where the shuffles send each entry.
    ShuffledConvolution convolution(m, 1);
    const auto product = [&](std::span<const float> a, std::span<const float> b) {
      auto vector = convolution.allocate(), left = convolution.allocate(),
           right = convolution.allocate();
      std::ranges::copy(a, vector.get());
      convolution.left(vector, left);
      std::ranges::copy(b, vector.get());
      convolution.right(vector, right);
      convolution.convolve(left, right, 1, vector);
      return std::vector<float>(vector.get(), vector.get() + m);
    };
    Matrix units(m, m);
    for (std::size_t i = 0; i < m; ++i) units(i, i) = 1;
    const auto place = [&](std::size_t i, std::size_t j) {
      const auto out = product(units.row(i), units.row(j));
      return static_cast<std::size_t>(std::ranges::max_element(out) - out.begin());
    };
    const Matrix operands = test::random_matrix(2, m, m);
    std::vector<double> want(m);
    for (std::size_t i = 0; i < m; ++i) {
      for (std::size_t j = 0; j < m; ++j) {
        want[(place(i, 0) + place(0, j) + m - place(0, 0)) % m] += operands(0, i) * operands(1, j);
      }
    }
    const auto got = product(operands.row(0), operands.row(1));
    for (std::size_t k = 0; k < m; ++k) ASSERT_NEAR(got[k], want[k], 1e-4) << m;
  }
}

TEST(DistributedKernel, SharingWorkAmongTreesChangesNoBit) {
  auto trees = random_trees(60, 3, 13);
  trees.insert(trees.end(), {trees[7], Tree(), trees[0], Tree()});
  const auto kernel = make_kernel({.kind = "dtk", .dimensions = 32});
  const Matrix together = kernel->features(trees);
  for (std::size_t t = 0; t < trees.size(); ++t) {
    ASSERT_TRUE(std::ranges::equal(together.row(t), kernel->features({&trees[t], 1}).row(0))) << t;
  }
}

TEST(DistributedKernel, BothWaysToATileEqualTheSumsOfOuterProducts) {
  // Words without vectors get random ones. These shapes leave ragged blocks and several bands.
  const Space space{{}, Matrix(0, 131)};
  const KernelSettings settings{.dimensions = 150};
  WordTable words(&space, Smoothing::plain);
  auto trees = random_trees(200, 4, 14);
  trees[5] = Tree();
  const FactoredTrees a = encode_trees(addresses(trees), settings, words);
  const FactoredTrees b = encode_trees(addresses(Trees(trees).subspan(3, 40)), settings, words);
  ASSERT_GT(a.word.size(), 256);

  MatrixD dense(a.size(), settings.dimensions * words.width());
  for (std::size_t t = 0; t < a.size(); ++t) {
    for (const std::uint32_t term : a.terms(t)) {
      double* cell = dense.row(t).data();
      for (const float x : a.sigmas().row(term)) {
        for (const float y : words.row(a.word[term])) *cell++ += x * y;
      }
    }
  }
  const MatrixD want = multiply(dense, dense, Transpose::right);
  for (const auto way : {&DistributedTile::factored, &DistributedTile::dense}) {
    const MatrixD square = (DistributedTile{a, a, words}.*way)();
    const MatrixD block = (DistributedTile{a, b, words}.*way)();
    for (std::size_t i = 0; i < a.size(); ++i) {
      const auto slack = [&](std::size_t j) { return 1e-5 * std::sqrt(want(i, i) * want(j, j)); };
      for (std::size_t j = 0; j <= i; ++j) ASSERT_NEAR(square(i, j), want(i, j), slack(j));
      for (std::size_t j = 3; j < 43; ++j) ASSERT_NEAR(block(i, j - 3), want(i, j), slack(j));
    }
  }
}

TEST(DistributedKernel, RoundedTilesEqualThoseInFloats) {
  const Space space{{}, Matrix(0, 301)};
  WordTable words(&space, Smoothing::plain);
  auto trees = random_trees(131, 4, 14);
  trees[5] = Tree();
  const KernelSettings settings{.dimensions = 440};
  const FactoredTrees a = encode_trees(addresses(trees), settings, words);
  const FactoredTrees b = encode_trees(addresses(Trees(trees).subspan(3, 67)), settings, words);
  const DistributedTile square{a, a, words}, oblong{a, b, words};
  if (!square.can_round()) GTEST_SKIP() << "this CPU has no AVX-512 VNNI";
  const MatrixD want = square.factored(), lower = square.rounded(), block = oblong.rounded();
  for (std::size_t i = 0; i < a.size(); ++i) {
    const auto slack = [&](std::size_t j) { return 2e-5 * std::sqrt(want(i, i) * want(j, j)); };
    for (std::size_t j = 0; j <= i; ++j) ASSERT_NEAR(lower(i, j), want(i, j), slack(j));
    for (std::size_t j = 3; j < 70; ++j)
      ASSERT_NEAR(block(i, j - 3), want(std::max(i, j), std::min(i, j)), slack(j));
  }
}

TEST(DistributedKernel, TellsApartTreesThatNestingToTheRightWouldNot) {
  const std::vector trees{parse_brackets("(S (NP) (VP (V) (NP)))"),
                          parse_brackets("(S (NP) (VP) (V) (NP))")};
  EXPECT_NEAR(gram_of({"dtk"}, trees)(0, 1), 0, 0.15);
}

TEST(DistributedKernel, BlocksAndPairsEqualProductsOfFeatures) {
  const auto trees = random_trees(140, 3, 6);
  for (const char* kind : {"dtk", "dstk+1"}) {
    const auto kernel = make_kernel({.kind = kind, .dimensions = 50}, random_space());
    const Matrix features = kernel->features(trees);
    const MatrixD want = matrix_cast<double>(multiply(features, features, Transpose::right));
    EXPECT_LT(worst_difference(kernel->gram(trees, trees), want), 1e-5) << kind;
    const MatrixD block = kernel->gram(Trees(trees).first(100), Trees(trees).subspan(30));
    const auto pairs = kernel->pairs(Trees(trees).first(100), Trees(trees).subspan(30, 100));
    for (std::size_t i = 0; i < 100; ++i) {
      ASSERT_NEAR(block(i, 99 - i), want(i, 129 - i), 1e-5) << kind;
      ASSERT_NEAR(pairs[i], want(i, 30 + i), 1e-5) << kind;
    }
  }
}

TEST(ComposedKernel, AddsOrMultipliesTheContentWords) {
  const std::vector<std::string> keys{"dog::n", "bark::v", "the::x"};
  const auto space =
      std::make_shared<Space>(Space{StringIndex(keys), Matrix(3, 2, {3, 4, 0, 2, 1, 0})});
  const std::vector trees{parse_brackets("(S (NP (DT the) (NN dog)) (VB bark))")};
  const Matrix sum = make_kernel(raw("add"), space)->features(trees);
  EXPECT_FLOAT_EQ(sum(0, 0), 0.6F);
  EXPECT_FLOAT_EQ(sum(0, 1), 1.8F);
  EXPECT_EQ(make_kernel(raw("multiply"), space)->features(trees), Matrix(1, 2, {0, 1}));
}

TEST(SumOfKernels, WeighsItsNormalizedTerms) {
  const auto trees = random_trees(4, 2, 8);
  EXPECT_NEAR(gram_of({"3 STK+1 + add"}, trees)(0, 2),
              0.75 * gram_of({"stk+1"}, trees)(0, 2) + 0.25 * gram_of({"add"}, trees)(0, 2), 1e-12);
  const auto kernel = make_kernel({"0.2*dtk+0.6*add"}, random_space());
  const Matrix features = kernel->features(trees);
  EXPECT_EQ(features.cols(), 1024 + 4);
  EXPECT_NEAR(dot(features.row(0), features.row(2)), kernel->gram(trees, trees)(0, 2), 1e-5);
  EXPECT_EQ(kernel_reads("tk + add"), kernel_reads("tk") | kReadsVectors);
}

TEST(NystromFeatures, AreExactAgainstTheLandmarks) {
  auto training = random_trees(12, 3, 9);
  training.push_back(training[0]);
  training.emplace_back();
  const auto others = random_trees(5, 3, 10);
  auto exact = make_kernel({"stk+1"}, random_space());
  EXPECT_EQ(fit_nystrom(*exact, training, 4, 1).landmarks.size(), 4);
  const Nystrom model = fit_nystrom(*exact, training, 100, 1);
  EXPECT_LE(model.landmarks.size(), 12);
  const MatrixD want = exact->gram(others, training);
  const auto kernel = make_nystrom_kernel(std::move(exact), model, false);
  EXPECT_LT(worst_difference(kernel->gram(others, training), want), 1e-4);
}

TEST(Fragments, ThoseThatTwoTreesShareAddUpToTheKernel) {
  const auto shared = shared_fragments(parse_brackets("(NP (DT the) (NN dog))"),
                                       parse_brackets("(NP (DT the) (NN cat))"), raw("tk"));
  ASSERT_EQ(shared.size(), 1);
  EXPECT_EQ(shared[0].text, "(NP (DT the) (NN))");
  const auto trees = random_trees(6, 3, 11);
  const MatrixD gram = gram_of({"stk0"}, trees);
  for (std::size_t i = 0; i < trees.size(); ++i) {
    double sum = 0;
    for (const Fragment& f : shared_fragments(trees[0], trees[i], {"stk0"}, random_space()))
      sum += f.weight;
    EXPECT_NEAR(sum, gram(0, i), 1e-6);
  }
}

TEST(Fragments, TheHeaviestAreThoseOfAFullEnumeration) {
  const auto trees = random_trees(12, 2, 12);
  Random random(1, "test-weights");
  std::vector<double> weights;
  std::map<std::string, double> all;
  for (const Tree& tree : trees) {
    weights.push_back(random.normal());
    for (Tree::Node n = 0; n < tree.size(); ++n) {
      for (const auto& [text, size] : test::enumerate_fragments(tree, n)) {
        all[text] += weights.back() * std::pow(0.4, size / 2.0);
      }
    }
  }
  const auto heaviest = heaviest_fragments(trees, weights, raw("tk"), nullptr, 25);
  ASSERT_EQ(heaviest.size(), 25);
  for (const Fragment& fragment : heaviest) {
    EXPECT_NEAR(fragment.weight, all.at(fragment.text), 1e-9);
    all.erase(fragment.text);
  }
  for (const auto& [text, weight] : all)
    EXPECT_LE(std::abs(weight), std::abs(heaviest.back().weight) + 1e-9);

  const MatrixD gram = gram_of({"stk+1"}, trees);
  double decision = 0;
  for (std::size_t t = 0; t < trees.size(); ++t) decision += weights[t] * gram(t, 1);
  for (const Fragment& f :
       heaviest_fragments(trees, weights, {"stk+1"}, random_space(), 10000, &trees[1])) {
    decision -= f.weight;
  }
  EXPECT_NEAR(decision, 0, 1e-6);
}

}  // namespace
}  // namespace syntagma
