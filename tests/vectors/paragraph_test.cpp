#include <cmath>
#include <numeric>

#include "support/support.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/vectors/alias_table.hpp"
#include "syntagma/vectors/huffman.hpp"
#include "syntagma/vectors/logistic_step.hpp"
#include "syntagma/vectors/pv_text.hpp"
#include "syntagma/vectors/replicas.hpp"

namespace syntagma {
namespace {

TEST(HuffmanTree, HasTheTextbookCodeLengthsAndDistinctPaths) {
  const std::vector<std::uint64_t> counts{12, 45, 5, 13, 9, 16};
  const HuffmanTree tree(counts);
  std::vector<std::size_t> lengths;
  for (std::uint32_t w = 0; w < counts.size(); ++w) lengths.push_back(tree.path(w).size());
  EXPECT_EQ(lengths, (std::vector<std::size_t>{3, 1, 4, 3, 4, 3}));

  // Whatever each node's chance of branch 1, the words' probabilities sum to 1.
  const std::vector<double> chance{0.1, 0.3, 0.45, 0.7, 0.85};
  double total = 0;
  for (std::uint32_t w = 0; w < counts.size(); ++w) {
    double p = 1;
    for (const auto step : tree.path(w)) {
      p *= step.branch ? chance.at(step.node) : 1 - chance.at(step.node);
    }
    total += p;
  }
  EXPECT_NEAR(total, 1, 1e-12);
}

TEST(AliasTable, DrawsInProportion) {
  const std::vector<double> weights{5, 0, 1, 3, 1};
  const AliasTable table(weights);
  Random random(1, "test");
  std::vector<double> seen(weights.size());
  for (int i = 0; i < 50'000; ++i) seen[table.draw(random)] += 10.0 / 50'000;
  for (std::size_t i = 0; i < weights.size(); ++i) EXPECT_NEAR(seen[i], weights[i], 0.08);
  EXPECT_EQ(seen[1], 0);
}

/// The greatest difference between logistic_step and its formula, for inputs with these rows.
double step_error(const std::vector<std::size_t>& inputs, std::size_t outputs,
                  std::size_t dimensions, float scale) {
  constexpr float kRate = 0.1F;
  Matrix before = test::random_matrix(kMaxStepInputs + outputs, dimensions, outputs);
  for (float& value : before.values()) value *= scale;
  PvWeights weights(before.rows(), dimensions);
  const auto fast = weights.matrix();
  for (std::size_t r = 0; r < fast.rows; ++r) std::ranges::copy(before.row(r), &fast(r, 0));

  Matrix plain = before;
  std::vector<float*> w, c;
  std::vector<float> labels;
  for (const std::size_t i : inputs) w.push_back(&fast(i, 0));
  for (std::size_t j = kMaxStepInputs; j < fast.rows; ++j) {
    c.push_back(&fast(j, 0));
    labels.push_back(j % 3 == 0 ? 1 : 0);
    for (const std::size_t i : inputs) {
      const double sigmoid = 1 / (1 + std::exp(-dot(before.row(i), before.row(j))));
      const auto g = static_cast<float>(kRate * (labels.back() - sigmoid));
      add_scaled(plain.row(i), g, before.row(j));
      add_scaled(plain.row(j), g, before.row(i));
    }
  }
  logistic_step(w, c, labels, (dimensions + kStepLanes - 1) / kStepLanes * kStepLanes, kRate);

  double error = 0;
  for (std::size_t r = 0; r < fast.rows; ++r) {
    for (std::size_t k = 0; k < dimensions; ++k) {
      error = std::max<double>(error, std::abs(fast(r, k) - plain(r, k)));
    }
  }
  return error;
}

TEST(LogisticStep, EqualsItsFormulaInEveryShape) {
  std::vector<std::size_t> inputs;
  while (inputs.size() < kMaxStepInputs) {
    inputs.push_back(inputs.size());
    for (const std::size_t outputs : {1, 2, 3, 4, 7, 13, 32}) {
      EXPECT_LT(step_error(inputs, outputs, 100, 0.2F), 1e-5) << inputs.size() << "x" << outputs;
      EXPECT_LT(step_error(inputs, outputs, 96, 0.2F), 1e-5) << inputs.size() << "x" << outputs;
      EXPECT_LT(step_error(inputs, outputs, 3, 0.3F), 1e-5) << inputs.size() << "x" << outputs;
    }
  }
}

TEST(LogisticStep, AnInputThatOccursTwiceMovesTwice) {
  EXPECT_LT(step_error({0, 1, 0, 2}, 9, 20, 0.3F), 1e-5);
}

TEST(LogisticStep, TheSigmoidIsWithinAThousandthEverywhere) {
  PvWeights weights(2, 1);
  float* const w = &weights.matrix()(0, 0);
  float* const c = &weights.matrix()(1, 0);
  const float label = 0;
  for (int tenths = -500; tenths <= 500; ++tenths) {
    const float score = static_cast<float>(tenths) / 10;
    *w = 1;
    *c = score;
    logistic_step({&w, 1}, {&c, 1}, {&label, 1}, kStepLanes, 1);
    EXPECT_NEAR(score - *c, 1 / (1 + std::exp(-score)), 1e-3) << score;
  }
}

constexpr std::uint32_t kTopicWords = 10;

/// Sentences of two topics in turn: words 0 to 9, or 10 to 19. Paragraph t is in those of topic t.
PvText two_topic_text() {
  Random random(1, "test");
  PvText text;
  for (std::uint32_t sentence = 0; sentence < 2000; ++sentence) {
    text.uses.push_back({text.words.size(), sentence % 2});
    for (int i = 0; i < 12; ++i) {
      text.words.push_back(sentence % 2 * kTopicWords + random.below(kTopicWords));
    }
    text.ends.push_back(text.words.size());
  }
  return text;
}

TEST(PvTrainer, FindsPlantedTopicsWithEachObjective) {
  const std::vector<std::uint64_t> counts(2 * kTopicWords, 1200);
  for (const auto& [hierarchical, negative] : {std::pair{true, 0U}, {false, 5U}, {true, 40U}}) {
    const PvTrainer trainer(counts, 3, {12, 5, 0, hierarchical, negative});
    PvWeights weights = trainer.initial_weights(1);
    Random random(1, "test");
    trainer.train(weights, two_topic_text(), {0.05, 0}, random);
    const auto m = weights.matrix();
    const auto leaning = [&](std::span<const float> v) {
      return cosine(v, m.row(0)) - cosine(v, m.row(kTopicWords));
    };
    for (std::uint32_t w = 1; w < kTopicWords; ++w) {
      EXPECT_GT(leaning(m.row(w)), 0.5);
      EXPECT_LT(leaning(m.row(kTopicWords + w)), -0.5);
    }
    EXPECT_GT(leaning(m.row(20)), 0.5);
    EXPECT_LT(leaning(m.row(21)), -0.5);
    EXPECT_EQ(dot(m.row(22), m.row(22)), 0) << "a paragraph without text stays zero";
    EXPECT_FALSE(weights.touched()[22]);

    const std::vector<Neighbour> around{{11, 1}, {14, 1}, {17, 2}, {19, 2}, {12, 1}, {15, 1}};
    EXPECT_LT(leaning(trainer.infer(m, around, 20, {0.05, 0}, random)), -0.5);
  }
}

TEST(PvTrainer, AParagraphPredictsEveryWordButItsVerb) {
  // With equal counts the words are in pairs, and inner nodes 1 and 2 each serve one pair.
  const std::vector<std::uint64_t> counts(4, 1);
  const PvTrainer trainer(counts, 2, {.dimensions = 4, .sample = 0});
  PvWeights weights = trainer.initial_weights(1);
  Random random(1, "test");
  trainer.train(weights, {{0, PvText::kNoRow, 3}, {1, 3}, {{0, 0}, {1, 1}}}, {0.1, 0.1}, random);
  const HuffmanTree tree(counts);
  EXPECT_FALSE(weights.touched()[4]);
  EXPECT_FALSE(weights.touched()[6 + tree.path(0).back().node]);
  EXPECT_TRUE(weights.touched()[5]);
  EXPECT_TRUE(weights.touched()[6 + tree.path(3).back().node]);
}

TEST(PvTrainer, UsesALongSentenceWholeAndNoWindowCrossesItsEnd) {
  const PvTrainer trainer(std::vector<std::uint64_t>{30'000, 1, 1}, 0, {4, 40, 0});
  PvText text{std::vector<std::uint32_t>(30'000, 0), {30'001, 30'002}};
  text.words.insert(text.words.end(), {1, 2});
  PvWeights weights = trainer.initial_weights(1);
  Random random(1, "test");
  trainer.train(weights, text, {0.025, 0}, random);
  EXPECT_TRUE(weights.touched()[1]);
  EXPECT_FALSE(weights.touched()[2]);
}

TEST(PvText, DropsPunctuationAndRareWordsAndCutsAtSentences) {
  const std::vector<std::string> words{",::x", "dog::n", "1984::x", "yeti::n"};
  const PvLexicon lexicon = choose_pv_words({StringIndex(words), {9, 7, 5, 4}}, 5);
  EXPECT_EQ(lexicon.ids, (std::vector<WordId>{1, 2}));

  const Sentences sentences{{1, 1, 2, 0, 3, 1, 2}, {0, 2, 6, 7}};
  const std::vector<ParagraphUse> uses{{0, 7}, {5, 8}, {2, 9}, {6, 10}};
  const PvText text = make_pv_text(sentences, uses, lexicon, 1, 3);
  EXPECT_EQ(text.words, (std::vector<std::uint32_t>{1, PvText::kNoRow, PvText::kNoRow, 0}));
  EXPECT_EQ(text.ends, std::vector<std::size_t>{4});
  ASSERT_EQ(text.uses.size(), 2U);
  EXPECT_EQ(text.uses[1].omitted, 3U);
  EXPECT_EQ(text.uses[1].paragraph, 8U);
  EXPECT_TRUE(make_pv_text(sentences, uses, lexicon, 3, 6).words.empty());

  const auto around = neighbours_at(sentences.tokens, 4, lexicon, 1);
  ASSERT_EQ(around.size(), 2U);
  EXPECT_EQ(around[0].word, 1U);
  EXPECT_EQ(around[1].word, 0U);
}

TEST(Replicas, RoundsReadEachTokenOnceAnEpochAtAFallingRate) {
  const std::vector<std::uint64_t> sizes{70, 0, 31, 100};
  for (const std::size_t replicas : {1, 2, 7}) {
    const auto rounds = schedule_rounds(sizes, {replicas, 3, 20, 0.5});
    std::vector<std::vector<int>> reads;
    for (const auto size : sizes) reads.emplace_back(size);
    const double first_rate = replicas == 7 ? 2 : 0.5 * static_cast<double>(replicas);
    double rate = first_rate;
    for (const TrainingRound& round : rounds) {
      ASSERT_EQ(round.size(), replicas);
      EXPECT_NEAR(round.back().front().rate.first, rate, 1e-12);
      rate = round.back().back().rate.last;
      for (const auto& slices : round) {
        std::uint64_t tokens = 0;
        for (const TextSlice& slice : slices) {
          for (auto t = slice.begin; t < slice.end; ++t, ++tokens) ++reads[slice.partition].at(t);
        }
        EXPECT_LE(tokens, 20U);
      }
    }
    EXPECT_NEAR(rate, first_rate * 1e-4, 1e-12);
    for (const auto& partition : reads) EXPECT_EQ(partition, std::vector(partition.size(), 3));
  }
}

TEST(Replicas, ARowIsAveragedOverThoseThatTouchedIt) {
  Matrix mean(4, 1);
  ReplicaAverage average(mean);
  average.add(0, Matrix(4, 1, {1, 2, 10, 10}), std::vector<std::uint8_t>{1, 1, 0, 0});
  average.add(0, Matrix(4, 1, {3, 10, 7, 10}), std::vector<std::uint8_t>{1, 0, 1, 0});
  average.add(0, Matrix(2, 1, {8, 4}), std::vector<std::uint8_t>{1, 1});
  average.add(2, Matrix(2, 1, {10, 10}), std::vector<std::uint8_t>{0, 0});
  EXPECT_EQ(mean, Matrix(4, 1, {4, 3, 7, 10}));
}

}  // namespace
}  // namespace syntagma
