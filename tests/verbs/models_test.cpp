#include <cmath>

#include "support/support.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/verbs/composer.hpp"
#include "syntagma/verbs/full.hpp"

namespace syntagma {
namespace {

using Floats = std::vector<float>;

/// "chase" has the triples (a, b) with weight 1.5 and (b, c) with weight 0.5, so
/// W = 1.5 (1, 0)(0, 1)ᵀ + 0.5 (0, 1)(2, 2)ᵀ = [0 1.5; 1 1].
Composer toy_composer(std::string_view model, const FitSettings& fit = {}) {
  const std::vector<std::string> keys{"a::n",   "b::n",   "c::n",    "chase::v", "dog::n",
                                      "cat::n", "big::j", "meet::v", "dog::v"};
  const auto words = std::make_shared<const Space>(Space{
      StringIndex(keys), Matrix(9, 2, {1, 0, 0, 1, 2, 2, 2, -1, 1, 2, 3, 4, 1, -2, 5, 5, 9, 9})});
  const VerbExamples examples{{0, 1}, {1, 2}, {1.5F, 0.5F}, Matrix(2, 2, {1, 2, -3, 1})};
  const Join join(model);
  const auto chase = std::make_shared<const Verb>(
      train_verb(join, {examples, words->vectors, words->find("chase::v"), fit}));
  return {
      words, join, {}, [=](const std::string& key) { return key == "chase::v" ? chase : nullptr; }};
}

ComposedPhrase composed(const Composer& composer, const Phrase& phrase) {
  return composer.compose({&phrase, 1}).front();
}

void expect_close(const Floats& actual, const Floats& expected, float tolerance = 1e-5F) {
  ASSERT_EQ(actual.size(), expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) EXPECT_NEAR(actual[i], expected[i], tolerance);
}

const Phrase kDogChaseCat{"dog::n", "chase::v", "cat::n"};

TEST(VerbModels, ClosedFormsMatchAHandCalculation) {
  // s = (1, 2), v = (2, -1), o = (3, 4): Wo = (6, 7) and Wᵀs = (2, 3.5).
  const float wo = std::hypot(6.0F, 7.0F), ws = std::hypot(2.0F, 3.5F);
  const std::pair<const char*, Floats> expected[] = {
      {"add", {6, 5}},
      {"multiply", {6, -8}},
      {"verb", {2, -1}},
      {"kronecker", {12, -8, -12, 8}},
      {"relational", {0, 6, 6, 8}},
      {"copy-subject", {6, 14}},
      {"copy-object", {6, 14}},
      {"frobenius-add", {12, 28}},
      {"frobenius-multiply", {36, 196}},
      {"frobenius-outer", {36, 84, 84, 196}},
      {"selectional", {2 + 6 / wo + 2 / ws, -1 + 7 / wo + 3.5F / ws}},
  };
  for (const auto& [model, vector] : expected) {
    SCOPED_TRACE(model);
    expect_close(composed(toy_composer(model), kDogChaseCat).vector, vector);
  }
  // s = (1, 0) and o = (1, 2) tell the two copies apart: Wo = (3, 3) and Wᵀs = (0, 1.5).
  const Phrase other{"a::n", "chase::v", "dog::n"};
  expect_close(composed(toy_composer("copy-subject"), other).vector, {3, 0});
  expect_close(composed(toy_composer("copy-object"), other).vector, {0, 3});
  expect_close(composed(toy_composer("frobenius-outer"), other).vector, {0, 9, 0, 0});
}

TEST(VerbModels, ExemplarWeighsTriplesByASoftmax) {
  Composer composer = toy_composer("exemplar");
  // The similarities are 1 + 4 and 2 + 14, so this β makes the two weights equal.
  composer.settings.beta = std::log(3.0) / 11;
  const float half = std::sqrt(0.5F), length = std::hypot(2.0F, 3.0F);
  expect_close(composed(composer, kDogChaseCat).vector, {half, half, 2 / length, 3 / length});
  composer.settings.beta = 1000;
  expect_close(composed(composer, kDogChaseCat).vector, {0, 1, half, half});
}

TEST(VerbModels, FittedModelsReproduceTheirTargetsUnderASmallPenalty) {
  for (const char* model : {"full", "plf", "cp"}) {
    SCOPED_TRACE(model);
    const Composer composer = toy_composer(model, {.rank = 4, .penalty = 1e-6});
    expect_close(composed(composer, {"a::n", "chase::v", "b::n"}).vector, {1, 2}, 0.02F);
    expect_close(composed(composer, {"b::n", "chase::v", "c::n"}).vector, {-3, 1}, 0.02F);
  }
}

TEST(VerbModels, AWeightCountsAsThatManyCopiesOfATriple) {
  Matrix words = test::random_matrix(3, 3, 1);
  normalize_rows(words);
  const VerbExamples weighted{{0, 1}, {1, 2}, {2, 1}, Matrix(2, 3, {1, 2, 3, 4, 5, 6})};
  const VerbExamples copied{
      {0, 0, 1}, {1, 1, 2}, {1, 1, 1}, Matrix(3, 3, {1, 2, 3, 1, 2, 3, 4, 5, 6})};
  // The penalty is relative to the kernel's mean diagonal, which these weights make 1.5.
  const Verb a = train_verb(Join("full + plf"), {weighted, words, words.row(0), {.penalty = 1}});
  const Verb b = train_verb(Join("full + plf"), {copied, words, words.row(0), {.penalty = 1.5}});
  EXPECT_LT(mean_squared_residual(expand_tensor(a, words), expand_tensor(b, words)), 1e-9);
  EXPECT_LT(mean_squared_residual(a.arrays.at("object_map"), b.arrays.at("object_map")), 1e-9);
}

TEST(VerbModels, AnExpandedTensorComposesAsItsFactorsDo) {
  for (const char* model : {"cp", "full"}) {
    for (const Solver solver : {Solver::fast, Solver::adadelta}) {
      const Composer composer = toy_composer(model, {.solver = solver, .rank = 3});
      const Matrix tensor = expand_tensor(*composer.verbs("chase::v"), composer.words->vectors);
      const Matrix phrase = apply_tensor(tensor, Matrix(1, 2, {1, 2}), Matrix(1, 2, {3, 4}));
      expect_close(composed(composer, kDogChaseCat).vector, {phrase(0, 0), phrase(0, 1)}, 1e-4F);
    }
  }
}

TEST(Join, ItsCosineIsTheWeightedMeanOfItsModels) {
  const auto similarity = [](const Composer& composer) {
    return *phrase_similarity(composed(composer, kDogChaseCat),
                              composed(composer, {"big::j", "a::n", "chase::v", "b::n"}));
  };
  Composer joined = toy_composer("3*Selectional+ full");
  joined.join = joined.join.mixed_with_addition(0.2);
  EXPECT_NEAR(similarity(joined),
              0.6 * similarity(toy_composer("selectional")) +
                  0.2 * similarity(toy_composer("full")) + 0.2 * similarity(toy_composer("add")),
              1e-6);
  EXPECT_EQ(Join(joined.join.text()).text(), joined.join.text());
  EXPECT_EQ(joined.join.mixed_with_addition(1).text(), "add");
}

TEST(Join, ModelsThatKeepTheSameArraysAreTrainedAsOne) {
  EXPECT_EQ(Join("exemplar + add").trained_models(), Join("selectional").trained_models());
  EXPECT_EQ(Join("full + 2 cp + 0 plf").trained_models(), "cp + full");
  EXPECT_EQ(Join("add + multiply").trained_models(), "");
}

TEST(Join, RefusesUnknownModelsAndBadWeights) {
  EXPECT_TRUE(test::refuses([] { Join("add + exemplr", {"j", 4}); }, {"j:4", "exemplar"}));
  EXPECT_TRUE(test::refuses([] { Join("add +"); }, {"no verb model"}));
  EXPECT_TRUE(test::refuses([] { Join("-1 add + cp"); }, {"weight"}));
  EXPECT_TRUE(test::refuses([] { Join("0 add"); }, {"every weight"}));
}

TEST(Composer, FoldsModifiersIntoTheirNouns) {
  const Phrase phrase{"big::j", "dog::n", "chase::v", "cat::n"};
  expect_close(composed(toy_composer("add"), phrase).vector, {7, 3});
  expect_close(composed(toy_composer("multiply"), phrase).vector, {6, 16});
  // big + dog = (2, 0), which takes the length of dog.
  expect_close(composed(toy_composer("copy-subject"), phrase).vector, {6 * std::sqrt(5.0F), 0});
  expect_close(composed(toy_composer("cp"), {"big::j", "cat::n"}).vector,
               {2 * std::sqrt(5.0F), std::sqrt(5.0F)});
}

TEST(Composer, AnAbsentSubjectIsNeutralOrTypical) {
  const Phrase phrase{"chase::v", "cat::n"};
  expect_close(composed(toy_composer("add"), phrase).vector, {5, 3});
  expect_close(composed(toy_composer("multiply"), phrase).vector, {6, -4});
  // The typical subject is (3, 1) / √10.
  expect_close(composed(toy_composer("copy-subject"), phrase).vector,
               {18 / std::sqrt(10.0F), 7 / std::sqrt(10.0F)});
}

TEST(Composer, PlausibilityIsTheOddsOfTheNounsUnderTheVerb) {
  Composer composer = toy_composer("exemplar");
  composer.join = Join("add");
  composer.settings = {.beta = std::log(2.0), .plausibility = 2};
  composer.background =
      std::make_shared<const Verb>(Verb{{1}, {0}, {{"weights", Matrix(1, 1, {1})}}});
  // "a chase b": under the verb, (1.5 × 2 + 0.5 × 1) / 2 × (1.5 × 2 + 0.5 × 4) / 2; else 1 × 1.
  const ComposedPhrase usual = composed(composer, {"a::n", "chase::v", "b::n"});
  const double odds = std::pow(1.75 * 2.5, 2);
  EXPECT_NEAR(usual.plausibility, odds / (1 + odds), 1e-6);
  // "chase a": (1.5 × 1 + 0.5 × 4) / 2 against 2.
  const ComposedPhrase odd = composed(composer, {"chase::v", "a::n"});
  EXPECT_NEAR(odd.plausibility, 49.0 / (49 + 64), 1e-6);
  EXPECT_NEAR(*phrase_similarity(usual, odd),
              usual.plausibility * odd.plausibility * cosine(usual.vector, odd.vector), 1e-9);
  EXPECT_NEAR(*phrase_similarity(odd, odd), 1, 1e-9);
  EXPECT_EQ(composed(composer, {"dog::n", "meet::v", "cat::n"}).missing, Phrase{"meet::v"});
}

TEST(Composer, ComparesAnyNumberOfPairsAsItDoesOne) {
  const Composer composer = toy_composer("kronecker");
  std::vector<Phrase> phrases;
  for (int i = 0; i < 30; ++i) {
    phrases.push_back(kDogChaseCat);
    phrases.push_back({i % 3 == 0 ? "emu::n" : "c::n", "meet::v", "dog::n"});
  }
  const PairSimilarities compared = composer.compare(phrases);
  ASSERT_EQ(compared.similarities.size(), 30);
  for (std::size_t i = 0; i < 30; ++i) {
    EXPECT_EQ(compared.similarities[i], phrase_similarity(composed(composer, phrases[2 * i]),
                                                          composed(composer, phrases[2 * i + 1])));
  }
  EXPECT_EQ(compared.missing, std::set<std::string>{"emu::n"});
}

TEST(Composer, NamesWhatIsMissingAndComparesOnlyWithinASpace) {
  const Composer full = toy_composer("full"), add = toy_composer("add");
  EXPECT_EQ(composed(full, {"emu::n", "meet::v", "cat::n"}).missing, (Phrase{"emu::n", "meet::v"}));
  EXPECT_EQ(composed(add, {"dog::n", "see::v", "cat::n"}).missing, Phrase{"see::v"});
  EXPECT_EQ(composed(full, {"emu"}).missing, Phrase{"emu"});
  expect_close(composed(full, {"dog"}).vector, {1, 2});
  expect_close(composed(full, {"meet::v"}).vector, {5, 5});
  EXPECT_FALSE(phrase_similarity(composed(full, kDogChaseCat), composed(full, {"dog"})));
  EXPECT_TRUE(phrase_similarity(composed(add, kDogChaseCat), composed(add, {"dog"})));
}

}  // namespace
}  // namespace syntagma
