// The kernel between examples, and the tables of learners and tasks.
#include "syntagma/models/examples.hpp"

#include "support/support.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/learn/task_scores.hpp"
#include "syntagma/models/model.hpp"
#include "syntagma/syntax/brackets.hpp"

namespace syntagma {
namespace {

Tree tree_of(std::string_view text) { return parse_brackets(text, {}); }

class MarkedExamples : public ::testing::Test {
 protected:
  /// Span 0 is the subject, and span 1 the verb.
  const std::vector<Tree> texts{tree_of("(S (NP (DT the) (NN dog)) (VP (VBZ barks)))"),
                                tree_of("(S (NP (DT the) (NN cat)) (VP (VBZ barks)))"),
                                tree_of("(S (NP (NN dog)) (VP (VBZ sleeps)))")};
  const ExampleSet examples{texts,
                            {},
                            MatrixD(3, 2, {1, 2, 0, 1, 3, -1}),
                            {{{0, 2}, {2, 3}}, {{0, 2}, {2, 3}}, {{0, 1}, {1, 2}}}};
  const ExampleKernel terms{{&kTreeProduct, 2, {{Side::a, Side::a, 0}}},
                            {&kTreeProduct, 0.5, {{Side::a, Side::a, 1}}},
                            {&kPolynomial, 3, {}, 0, 1, 1},
                            {&kPolynomial, 0.25, {}, 1, 1, 2}};
};

TEST_F(MarkedExamples, EachTermHasItsOwnWeightSpanAndFeatures) {
  const auto kappa = make_kernel({.lambda = 1, .normalize = false});
  const Matrix gram = example_gram(terms, kappa.get(), examples, examples);
  // The subjects share (DT the), (NP (DT) (NN)) and (NP (DT the) (NN)); the verbs (VBZ barks).
  EXPECT_FLOAT_EQ(gram(0, 1), 2 * 3 + 0.5 * 1 + 3 * (0 + 1) + 0.25 * (2 + 1) * (2 + 1));
  // The subjects share (NN dog), and the verbs nothing.
  EXPECT_FLOAT_EQ(gram(0, 2), 2 * 1 + 0 + 3 * (3 + 1) + 0.25 * (-2 + 1) * (-2 + 1));
}

TEST_F(MarkedExamples, InnerProductsOfFeaturesAreTheKernel) {
  const auto kappa = make_kernel({.kind = "dtk", .dimensions = 64});
  const Matrix gram = example_gram(terms, kappa.get(), examples, examples),
               features = example_features(terms, kappa.get(), examples);
  for (std::size_t i = 0; i < 3; ++i) {
    for (std::size_t j = 0; j < 3; ++j)
      EXPECT_NEAR(dot(features.row(i), features.row(j)), gram(i, j), 1e-4);
  }
}

TEST(Spans, KeepTheirWordsOwnVectors) {
  std::vector<Tree> texts(2, tree_of("(S (NP (NN dog)) (VP (VBZ barks)))"));
  texts[0].set_vectors(Matrix(2, 2, {1, 0, 0, 1}));
  texts[1].set_vectors(Matrix(2, 2, {1, 0, 0.8F, 0.6F}));
  const ExampleSet examples{texts, {}, MatrixD(2, 0), {{{1, 2}}, {{1, 2}}}};
  const auto kappa = make_kernel({.kind = "add"}, std::make_shared<Space>(Space{{}, Matrix(0, 2)}));
  const ExampleKernel terms{{&kTreeProduct, 1, {{Side::a, Side::a, 0}}}};
  EXPECT_NEAR(example_gram(terms, kappa.get(), examples, examples)(0, 1), 0.6, 1e-6);
}

TEST(LearnerTable, EveryLearnerSeparatesTwoClassesByAFeature) {
  const ExampleSet examples{.features = MatrixD(4, 1, {-2, 2, -3, 3})};
  const ExampleKernel terms{{&kPolynomial, 1, {}, 0, 1, 1}};
  const Targets targets{{"low", "high"}, {0, 1, 0, 1}};
  for (const std::string& name : learner_names()) {
    const Learner& learner = find_learner(name);
    const Matrix rows = learner.reads_features ? example_features(terms, nullptr, examples)
                                               : example_gram(terms, nullptr, examples, examples);
    const Machine machine = learner.prepare(rows)(targets, {0, 1}, {}, 1);
    EXPECT_EQ(predict(machine, rows.row(2)).value, 0) << name;
    EXPECT_EQ(predict(machine, rows.row(3)).value, 1) << name;
  }
  EXPECT_TRUE(test::refuses([] { find_learner("svn"); }, {"svm"}));
}

TEST(TaskTable, FoldsKeepAGroupTogether) {
  const Targets targets{{}, {1, 2, 3, 4}, {"p", "q", "q", "p"}};
  for (const TaskKind& task : task_kinds()) {
    for (const Fold& fold : task.folds(targets, targets.groups, all_examples(4), 2, 1)) {
      const auto groups = targets.select(fold.held_out).groups;
      ASSERT_EQ(groups.size(), 2U);
      EXPECT_EQ(groups[0], groups[1]);
    }
  }
}

}  // namespace
}  // namespace syntagma
