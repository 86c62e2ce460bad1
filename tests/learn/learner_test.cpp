#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <set>

#include "learn/pieces.hpp"
#include "support/support.hpp"
#include "syntagma/compat/learn.hpp"
#include "syntagma/core/error.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/learn/linear.hpp"
#include "syntagma/learn/svm.hpp"
#include "syntagma/learn/task_scores.hpp"

namespace syntagma {
namespace {

/// A noisy function of the rows of `x`: scores for 0 classes.
Targets planted_targets(const Matrix& x, std::size_t classes) {
  const Matrix noise = test::random_matrix(x.rows(), 1, 9);
  Targets targets{.classes = std::vector<std::string>(classes)};
  for (std::size_t i = 0; i < x.rows(); ++i) {
    const auto first = x.row(i).first(classes);
    const auto strongest = static_cast<double>(std::ranges::max_element(first) - first.begin());
    const double score = 2 * x(i, 0) - x(i, 1) + 1 + 0.3 * noise(i, 0);
    targets.values.push_back(classes == 0 ? score : noise(i, 0) > 1.5 ? 0 : strongest);
  }
  return targets;
}

TEST(Svm, PredictsAsSvmTrainAndSvmPredictDo) {
  const test::Scratch scratch;
  const auto shell = [&](const std::string& command) {
    return std::system(
        fmt::format("cd '{}' && {} >/dev/null", scratch.path().native(), command).c_str());
  };
  if (shell("command -v svm-train") != 0) GTEST_SKIP() << "LIBSVM's tools are not installed";
  const Matrix x = test::random_matrix(160, 6, 1);
  const Matrix all = multiply(x, x.view().block(0, 0, 100, 6), Transpose::right);
  const SvmTrainer trainer(Matrix(100, 100, {all.data(), all.data() + 10'000}));
  for (const std::size_t classes : {0, 2, 4}) {
    const Targets targets = planted_targets(x, classes);
    std::string train, rest;
    for (std::size_t i = 0; i < x.rows(); ++i) {
      auto& text = i < 100 ? train : rest;
      text += fmt::format("{} 0:{}", targets.values[i], i + 1);
      for (std::size_t j = 0; j < 100; ++j) text += fmt::format(" {}:{}", j + 1, double{all(i, j)});
      text += '\n';
    }
    scratch.write("train", train);
    scratch.write("test", rest);
    ASSERT_EQ(shell(fmt::format(
                  "svm-train -q -t 4 -c 0.5 {} train model && svm-predict -q test model out",
                  classes == 0 ? "-s 3" : "-w1 3")),
              0);
    const SvmModel model =
        trainer.train(targets, all_examples(100), {.c = 0.5, .class_weights = {1, 3, 1, 1}});
    std::ifstream theirs(scratch.path() / "out");
    for (std::size_t i = 100; i < x.rows(); ++i) {
      double expected = NAN;
      theirs >> expected;
      const Prediction ours = model.predict(all.row(i));
      EXPECT_NEAR(ours.value, expected, 1e-9) << classes << " classes";
      EXPECT_TRUE(classes != 2 || (ours.decision > 0) == (expected == 1));
    }
  }
}

TEST(Svm, TrainsOnASubsetAsOnThoseExamplesAlone) {
  const Matrix x = test::random_matrix(60, 4, 2);
  const auto last = x.view().block(20, 0, 40, 4);
  const Matrix whole = multiply(x, x, Transpose::right),
               part = multiply(last, last, Transpose::right);
  const Targets targets = planted_targets(x, 3);
  const Targets tail{targets.classes, {targets.values.begin() + 20, targets.values.end()}};
  Subset subset = all_examples(60);
  subset.erase(subset.begin(), subset.begin() + 20);
  const SvmModel a = SvmTrainer(whole).train(targets, subset, {});
  const SvmModel b = SvmTrainer(part).train(tail, all_examples(40), {});
  for (std::size_t i = 0; i < 40; ++i) {
    EXPECT_NEAR(a.predict(whole.row(i + 20)).decision, b.predict(part.row(i)).decision, 0.01);
  }
}

TEST(Svm, JoinedPairsAreLibsvmsOwnOneAgainstOne) {
  const Matrix x = test::random_matrix(150, 6, 1);
  const Matrix gram = multiply(x, x, Transpose::right);
  for (const std::size_t classes : {0, 2, 5}) {
    const Targets targets = planted_targets(x, classes);
    const LearnerOptions options{.balanced = true, .class_weights = {1, 2, 1, 0.5, 1}};
    Subset without_one, only_one;
    for (std::uint32_t i = 150; i-- > 0;)
      (targets.values[i] == 1 ? only_one : without_one).push_back(i);
    for (const Subset& subset : {all_examples(150), without_one, only_one}) {
      if (subset.empty()) continue;
      std::vector<MachinePiece> pieces;
      for (const Subset& pair : kSvmSplitting.pieces(targets)) {
        Subset own = all_examples(150);
        std::erase_if(own, [&](auto i) {
          return !pair.empty() && std::ranges::count(pair, targets.values[i]) == 0;
        });
        Matrix part(own.size(), own.size());
        for (std::size_t i = 0; i < own.size(); ++i) {
          for (std::size_t j = 0; j < own.size(); ++j) part(i, j) = gram(own[i], own[j]);
        }
        pieces.push_back(
            kSvmSplitting.prepare(part, own)(pieces.size(), targets, subset, options, 1));
      }
      const auto joined = std::get<SvmModel>(kSvmSplitting.join(targets, subset, pieces));
      const SvmModel plain = SvmTrainer(gram).train(targets, subset, options);
      EXPECT_EQ(std::tie(joined.support, joined.classes, joined.counts, joined.offsets),
                std::tie(plain.support, plain.classes, plain.counts, plain.offsets));
      EXPECT_TRUE(joined.coefficients == plain.coefficients);
    }
  }
}

TEST(Svm, SupportWeightsAreThoseOfTheWinnersMargins) {
  const SvmModel model{{0, 1, 2}, {2, 0, 1}, {1, 1, 1}, MatrixD(2, 3, {1, -2, -3, 4, 5, -6}), {}};
  EXPECT_EQ(model.weights_for(2), (std::vector<double>{1 + 4, -2, -3}));
  EXPECT_EQ(model.weights_for(0), (std::vector<double>{-1, 2 + 5, -6}));
}

TEST(Svm, WarnsIfLibsvmGivesUp) {
  // No line separates these, so the multipliers must creep all the way up to c.
  const Matrix x(3, 1, {1, 2, 4});
  const SvmTrainer trainer(multiply(x, x, Transpose::right));
  std::vector<std::string> warnings;
  const WarningScope scope([&](const std::string& text) { warnings.push_back(text); });
  for (const double c : {1.0, 1e9, 1.0})
    trainer.train({{"a", "b"}, {0, 1, 0}}, {0, 1, 2}, {.c = c});
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_TRUE(warnings[0].starts_with("the SVM stopped short"));
}

TEST(Learner, ValuesThatAreNotFiniteAreRefused) {
  for (const float bad : {INFINITY, NAN}) {
    const Matrix values(2, 2, {1, 0, 0, bad});
    EXPECT_TRUE(test::refuses([&] { const SvmTrainer trainer(values); }, {"not a number"}));
    EXPECT_TRUE(test::refuses(
        [&] {
          train_linear(values, {{}, {0, 1}}, {0, 1}, {}, 1);
        },
        {"not a number"}));
  }
}

TEST(Linear, FindsTheOptimumOfSmallCases) {
  // The widest margin between x = 1 and x = 3 is x - 2.
  const Matrix line(2, 1, {1, 3});
  const LinearModel classifier = train_linear(line, {{"a", "b"}, {0, 1}}, {0, 1}, {.c = 100}, 1);
  EXPECT_NEAR(classifier.weights(0, 0), 1, 0.03);
  EXPECT_NEAR(classifier.weights(0, 1), -2, 0.05);
  // The flattest line within 0.5 of (-1, -2) and (1, 2) is 1.5 x.
  const LinearModel regressor =
      train_linear(Matrix(2, 1, {-1, 1}), {{}, {-2, 2}}, {0, 1}, {.c = 100, .epsilon = 0.5}, 1);
  EXPECT_NEAR(regressor.predict(std::vector<float>{2}).value, 3, 0.01);
}

TEST(Linear, AgreesWithLibsvmOnALinearKernel) {
  const Matrix x = test::random_matrix(300, 5, 3), gram = multiply(x, x, Transpose::right);
  for (const std::size_t classes : {0, 2, 3}) {
    const Targets targets = planted_targets(x, classes);
    const LinearModel linear = train_linear(x, targets, all_examples(300), {}, 1);
    const SvmModel svm = SvmTrainer(gram).train(targets, all_examples(300), {});
    int same = 0;
    for (std::size_t i = 0; i < 300; ++i) {
      same +=
          std::abs(linear.predict(x.row(i)).value - svm.predict(gram.row(i)).value) < 0.05 ? 1 : 0;
    }
    EXPECT_GE(same, classes == 3 ? 270 : 294) << classes << " classes";
  }
}

TEST(Learner, BalancedCostsAreInverseToTheClassesShares) {
  const Targets targets{{"a", "b", "absent"}, {0, 0, 0, 1}};
  EXPECT_EQ(class_costs(targets, all_examples(4), {.balanced = true}),
            (std::vector<double>{2.0 / 3, 2, 0}));
}

TEST(Folds, KeepClassSharesAndGroups) {
  Targets targets{.classes = {"a", "b"}};
  std::vector<std::string> groups;
  for (int i = 0; i < 50; ++i) {
    targets.values.push_back(i < 10 ? 1 : 0);
    groups.push_back(std::to_string(i % 7));
  }
  std::multiset<std::uint32_t> held_out;
  for (const Fold& fold : make_folds(targets, {}, all_examples(50), 5, 1)) {
    EXPECT_EQ(fold.train.size(), 40U);
    EXPECT_EQ(std::ranges::count_if(fold.held_out, [](auto i) { return i < 10; }), 2);
    held_out.insert(fold.held_out.begin(), fold.held_out.end());
  }
  EXPECT_TRUE(std::ranges::equal(held_out, all_examples(50)));
  for (const Fold& fold : make_folds(targets, groups, all_examples(50), 3, 1)) {
    EXPECT_GE(fold.held_out.size(), 14U);
    const auto same_group = [&](auto i, auto j) { return groups[i] == groups[j]; };
    EXPECT_EQ(std::ranges::find_first_of(fold.train, fold.held_out, same_group), fold.train.end());
  }
  EXPECT_TRUE(
      test::refuses([&] { make_folds(targets, groups, all_examples(50), 8, 1); }, {"7 groups"}));
}

TEST(TaskScores, MatchHandCalculations) {
  const std::vector<double> gold{0, 0, 0, 1, 2}, predicted{0, 0, 1, 1, 1};
  EXPECT_DOUBLE_EQ(task_score("accuracy", gold, predicted), 0.6);
  EXPECT_DOUBLE_EQ(task_score("macro_f1", gold, predicted), (0.8 + 0.5 + 0) / 3);
  EXPECT_TRUE(std::isnan(task_score("pearson", gold, std::vector<double>(5, 1))));
  EXPECT_EQ(item_errors(false, gold, predicted), (std::vector<double>{0, 0, 1, 0, 1}));
  EXPECT_EQ(item_errors(true, std::vector<double>{0, 0, 4, 4}, std::vector<double>{1, 2, 1, 2}),
            (std::vector<double>{0, 2, 2, 0}));
  const std::vector<double> zeros(6);
  const SignTest test = sign_test(std::vector<double>{1, 1, 1, 1, 0, -1}, zeros);
  EXPECT_EQ(test.wins, 4U);
  EXPECT_EQ(test.losses, 1U);
  EXPECT_NEAR(test.p, 12.0 / 32, 1e-12);
  EXPECT_EQ(sign_test(zeros, zeros).p, 1);
}

TEST(PairKernels, FollowTheirFormulas) {
  const auto value = [](std::string_view name, const std::vector<double>& s,
                        const std::vector<double>& t) {
    const std::vector<float> kappa{0.5F, 0.25F, 0.125F, 1};
    return pair_gram(
        find_pair_kernel(name), [&](std::size_t i) { return Matrix(1, 1, {kappa[i]}); },
        MatrixD(1, s.size(), s), MatrixD(1, t.size(), t))(0, 0);
  };
  EXPECT_FLOAT_EQ(value("ss", {0.5}, {0.4}), 1.2F * 1.2F);
  EXPECT_FLOAT_EQ(value("ssts", {0.5, 1}, {0.4, 0.3}), 1.5F * 1.5F);
  EXPECT_FLOAT_EQ(value("rr", {}, {}), 0.75F);
  EXPECT_FLOAT_EQ(value("rrtws", {0.5}, {0.4}), 0.75F + 1.44F);
  EXPECT_FLOAT_EQ(value("cross", {}, {}), 0.125F + 0.125F);
}

TEST(PairKernels, ExplicitFeaturesGiveTheGramMatrix) {
  const PairKernel kernel{Structure::aligned, {"ts", "tws"}, 0.5, 2};
  const auto phi = [](std::size_t side) { return test::random_matrix(5, 3, side); };
  const auto kappa = [&](std::size_t side) {
    return multiply(phi(side), phi(side), Transpose::right);
  };
  const auto s = matrix_cast<double>(test::random_matrix(5, 2, 7));
  const Matrix features = pair_features(kernel, phi, s), gram = pair_gram(kernel, kappa, s, s);
  const Matrix products = multiply(features, features, Transpose::right);
  for (std::size_t i = 0; i < 25; ++i) EXPECT_NEAR(products.values()[i], gram.values()[i], 1e-4);
}

}  // namespace
}  // namespace syntagma
