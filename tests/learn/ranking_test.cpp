// Ranking, the score of relations, and kernels on features.
#include "syntagma/learn/ranking.hpp"

#include <cmath>

#include "support/support.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/learn/features.hpp"
#include "syntagma/learn/task_scores.hpp"

namespace syntagma {
namespace {

TEST(RankingScores, CountTiesAgainstTheModelAndLeaveOutUnmixedGroups) {
  // p is ranked wrong, right, wrong, right; q is one tie; r has no right answer, s no wrong one.
  Targets gold{{}, {1, 1, 0, 0, 1, 0, 0, 0, 1}, {"p", "p", "p", "p", "q", "q", "q", "r", "s"}};
  const std::vector<double> scores{3, 1, 4, 2, 7, 7, 7, 0, 0};
  const auto& metrics = find_task("ranking").metrics;
  EXPECT_DOUBLE_EQ(metrics[0].score(gold, scores), (0.5 + 1.0 / 3) / 2);
  EXPECT_DOUBLE_EQ(metrics[1].score(gold, scores), (0.5 + 1.0 / 3) / 2);
  EXPECT_EQ(metrics[2].score(gold, scores), 0);
  const Measurement interval = metrics[0].measure(gold, scores, 1);
  EXPECT_DOUBLE_EQ(interval.low, 1.0 / 3);  // q drawn twice
  EXPECT_DOUBLE_EQ(interval.high, 0.5);
  gold.scored_groups = ScoredGroups::answered;
  EXPECT_DOUBLE_EQ(metrics[2].score(gold, scores), 1.0 / 3);
  gold.scored_groups = ScoredGroups::all;
  EXPECT_DOUBLE_EQ(metrics[2].score(gold, scores), 1.0 / 4);
}

TEST(PreferenceRanker, IsTheSvmOnTheDifferencesOfPairs) {
  const Matrix x = test::random_matrix(24, 5, 3), gram = multiply(x, x, Transpose::right);
  Targets targets, signs{{"worse", "better"}};
  Matrix differences(36, 5);  // each pair both ways round, so that the bias is 0
  for (std::size_t i = 0, row = 0; i < 24; ++i) {
    targets.values.push_back(i % 4 == 0 ? 1 : 0);
    targets.groups.push_back(std::to_string(i / 4));
    for (int way = 0; way < 2 && i % 4 != 0; ++way, ++row) {
      add_scaled(differences.row(row), way == 0 ? 1 : -1, x.row(i - i % 4));
      add_scaled(differences.row(row), way == 0 ? -1 : 1, x.row(i));
      signs.values.push_back(1 - way);
    }
  }
  const Matrix pairs = multiply(differences, differences, Transpose::right),
               across = multiply(x, differences, Transpose::right);
  const SvmModel plain = SvmTrainer(pairs).train(signs, all_examples(36), {.c = 1.0 / 3 / 2});
  for (const std::string& name : learner_names()) {
    const Learner& learner = find_learner(name);
    const Matrix& rows = learner.reads_features ? x : gram;
    const Machine machine =
        prepare_ranker(Ranker::preference, learner, rows)(targets, all_examples(24), {}, 1);
    for (std::size_t i = 0; i < 24; ++i)
      EXPECT_NEAR(predict(machine, rows.row(i)).value, plain.predict(across.row(i)).decision, 0.03);
  }
}

TEST(PointwiseRanker, ScoresByTheMarginWhicheverClassComesFirst) {
  for (const float first : {1.0F, -1.0F}) {
    const Matrix x(2, 1, {first, -first}), gram = multiply(x, x, Transpose::right);
    const Targets targets{{}, {first > 0 ? 2.0 : 0.0, first > 0 ? 0.0 : 2.0}, {"g", "g"}};
    const Machine machine =
        prepare_ranker(Ranker::pointwise, find_learner("svm"), gram)(targets, {0, 1}, {}, 1);
    EXPECT_NEAR(predict(machine, gram.row(0)).value, first, 1e-3);
  }
}

TEST(FeatureScaler, LearnsFromTheTrainingSetAlone) {
  const std::vector training{FeatureSet::of("x", MatrixD(2, 3, {0, 10, 0.1, 4, 30, 0.1}))},
      fresh{FeatureSet::of("x", MatrixD(1, 3, {6, 0, 9}))};
  const auto scaled = [&](Scaling scaling) {
    return FeatureScaler::fit(training, scaling).apply(fresh).dense(0, 1, 4);
  };
  // Two columns vary, so each ends with the variance 1/2. The constant one says nothing.
  EXPECT_DOUBLE_EQ(scaled(Scaling::automatic)(0, 0), 2 / std::sqrt(2));
  EXPECT_DOUBLE_EQ(scaled(Scaling::automatic)(0, 1), -2 / std::sqrt(2));
  EXPECT_EQ(scaled(Scaling::automatic)(0, 2), 0);
  EXPECT_DOUBLE_EQ(scaled(Scaling::max)(0, 0), 1.5 / std::sqrt(0.5 + 5.0 / 9 + 1));
  EXPECT_DOUBLE_EQ(scaled(Scaling::unit)(0, 2), 9 / std::hypot(6, 9));
  EXPECT_EQ(scaled(Scaling::none)(0, 0), 6);
  const std::vector narrow{FeatureSet::of("x", MatrixD(1, 2))};
  EXPECT_TRUE(
      test::refuses([&] { FeatureScaler::fit(training, {}).apply(narrow); }, {"3 columns"}));
}

TEST(FeatureGram, DenseAndSparseRowsGiveTheFormulas) {
  using enum FeatureKernelSettings::Form;
  const Matrix x = test::random_matrix(6, 4, 1);
  const FeatureRows rows = FeatureSet::of("x", matrix_cast<double>(x)).rows;
  const double product = dot(x.row(2), x.row(5)),
               distance = dot(x.row(2), x.row(2)) + dot(x.row(5), x.row(5)) - 2 * product;
  for (const std::size_t width : {4, 400}) {
    const auto cell = [&](auto form) {
      return FeatureGram({form, 0.5, 3}, rows, width)(rows, 1, 2)(1, 5);
    };
    EXPECT_NEAR(cell(linear), product, 1e-5);
    EXPECT_NEAR(cell(polynomial), std::pow(0.5 * product + 1, 3), 1e-5);
    EXPECT_NEAR(cell(rbf), std::exp(-0.5 * distance), 1e-6);
  }
}

}  // namespace
}  // namespace syntagma
