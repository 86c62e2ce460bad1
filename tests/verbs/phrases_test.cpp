#include <cmath>

#include "support/parsed.hpp"
#include "support/support.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/row_selection.hpp"
#include "syntagma/syntax/morphology.hpp"
#include "syntagma/verbs/full.hpp"
#include "syntagma/verbs/phrase_model.hpp"
#include "syntagma/verbs/phrase_reader.hpp"
#include "verbs/centring.hpp"
#include "verbs/word_matrices.hpp"

namespace syntagma {
namespace {

using Vector = std::vector<float>;

/// As in "bite(s:dog o:man(old))".
std::string spelled(const PhraseNode& node) {
  constexpr const char* kRoles[] = {"", "s:", "o:", "&", "too:", "sgap:", "ogap:"};
  std::string inside;
  for (const PhraseNode& child : node.dependents)
    inside += (inside.empty() ? "" : " ") + (kRoles[static_cast<int>(child.role)] + spelled(child));
  return node.key.substr(0, node.key.find(':')) + (inside.empty() ? "" : "(" + inside + ")");
}

Vector unit_sum(std::initializer_list<Vector> parts, bool each_at_unit_length = false) {
  Vector sum(parts.begin()->size());
  for (Vector part : parts) {
    if (each_at_unit_length) normalize(part);
    add_scaled(sum, 1, part);
  }
  normalize(sum);
  return sum;
}

/// "bite" and "write" have tensors, "sleep" and "old" have matrices, and "chase" has neither.
class Phrases : public ::testing::Test {
 protected:
  Phrases() {
    const Phrase keys{"man::n",  "dog::n",   "book::n",  "cat::n",   "house::n",
                      "bite::v", "write::v", "chase::v", "sleep::v", "old::j",
                      "long::j", "man::v",   "book::v",  "dog::v"};
    Matrix vectors = test::random_matrix(keys.size(), 6, 1);
    normalize_rows(vectors);
    words = std::make_shared<const Space>(Space{StringIndex(keys), std::move(vectors)});
  }

  static VerbExamples examples(std::uint64_t seed, std::size_t width) {
    return {{0, 1, 3, 1}, {2, 0, 1, 3}, {1, 1, 1, 1}, test::random_matrix(4, width, seed)};
  }

  Composer composer(const std::string& model, std::size_t width = 4) const {
    Composer made{words, Join(model)};
    const FitSettings fit{.rank = 3, .linear_terms = 0.1};
    made.verb_keys = std::make_shared<StringIndex>(Phrase{"bite::v", "write::v"});
    made.verbs = [=, this, join = made.join](const std::string& key) {
      return std::make_shared<Verb>(
          train_verb(join, {examples(key.size(), width), words->vectors, words->find(key), fit}));
    };
    const auto one = [&](const char* key, auto fitted, std::size_t columns) {
      const Verb word = fitted({examples(1, columns), words->vectors, words->find(key), fit}, 0);
      return TrainedWords{std::make_shared<StringIndex>(Phrase{key}),
                          [=](auto&) { return std::make_shared<Verb>(word); }};
    };
    made.adjectives = one("old::j", fit_adjective, 6);
    made.intransitives = one("sleep::v", fit_intransitive, width);
    return made;
  }

  Vector word(const char* key) const { return {words->find(key).begin(), words->find(key).end()}; }
  ComposedRows rows(const Composer& composer, const Phrase& texts) const {
    std::vector<PhraseTree> trees;
    for (const std::string& text : texts) trees.push_back(PhraseReader(words).text(text));
    return composer.compose_rows(trees);
  }
  Vector of(const Composer& composer, const std::string& text) const {
    const Matrix vectors = rows(composer, {text}).vectors;
    return {vectors.values().begin(), vectors.values().end()};
  }

  std::shared_ptr<const Space> words;
};

#define EXPECT_ALONG(a, b) EXPECT_NEAR(cosine(a, b), 1, 1e-5)

TEST_F(Phrases, TypedTextGetsItsLemmasAndItsTree) {
  if (wordnet_folder().empty()) GTEST_SKIP() << "WordNet is not installed";
  const std::pair<const char*, const char*> expected[] = {
      {"Dog bites man.", "bite(s:dog o:man)"},
      {"the old man wrote a long book", "write(s:man(old) o:book(long))"},
      {"old book", "book(old)"},
      {"dogs slept in the house", "sleep(s:dog house)"},
      {"the man was bitten by a dog", "bite(o:man s:dog)"},
      {"the dog is biting him", "bite(s:dog o:)"},
      {"dogs and cats chase men and books", "chase(s:dog(&cat) o:man(&book))"},
      {"the man wrote a book and slept", "write(s:man o:book &sleep)"},
      {"dog bites man and cat does too", "bite(s:dog o:man too:cat)"},
      {"the dog that chased a cat bit the man", "bite(s:dog(sgap:chase(o:cat)) o:man)"},
      {"the book which the man wrote", "book(ogap:write(s:man))"},
      {"man::v house::n", "man(o:house)"},
      {"of the", ""}};
  PhraseReader reader(words);
  for (const auto& [text, tree] : expected)
    EXPECT_EQ(spelled(reader.text(text).root), tree) << text;
  EXPECT_EQ(spelled(reader.triple("Old men", "wrote", "").root), "write(s:man(old))");
  std::string endless;
  for (int i = 0; i < 1001; ++i) endless += "dog that ";
  EXPECT_TRUE(test::refuses([&] { reader.text(endless, {"f", 3}); }, {"f:3", "2002 words"}));
}

TEST_F(Phrases, BothSchemesOfDependenciesGiveTheSameTrees) {
  const std::pair<const char*, const char*> expected[] = {
      {"man/NN/3/nsubj:pass be/AUX/3/aux:pass bite/VBN/0/root by/IN/5/case dog/NN/3/obl",
       "bite(o:man s:dog)"},
      {"man/NN/3/nsubjpass be/AUX/3/auxpass bite/VBN/0/root by/IN/3/agent dog/NN/4/pobj",
       "bite(o:man s:(dog))"},
      {"dog/NN/0/root that/WDT/3/nsubj bite/VB/1/acl:relcl old/JJ/5/amod man/NN/3/obj",
       "dog(sgap:bite(o:man(old)))"},
      {"book/NN/0/root man/NN/3/nsubj write/VB/1/relcl", "book(ogap:write(s:man))"},
      {"dog/NN/2/nsubj bite/VB/0/root it/PRP/2/dobj and/CC/2/cc cat/NN/6/nsubj do/VB/2/conj "
       "too/RB/6/advmod",
       "bite(s:dog o: too:cat)"}};
  const test::Scratch scratch;
  for (const auto& [parse, tree] : expected) {
    ConlluReader file(scratch.write("p.conllu", test::parsed(parse)));
    ConlluSentence sentence;
    ASSERT_TRUE(file.next(sentence));
    EXPECT_EQ(spelled(PhraseReader(words).parse(sentence).root), tree);
  }
}

TEST_F(Phrases, CoordinationAndEllipsisSumUnitVectors) {
  const Composer full = composer("full");
  const Vector first = of(full, "dog bite man");
  EXPECT_ALONG(of(full, "dog bite man and cat does too"),
               unit_sum({first, of(full, "cat bite man")}, true));
  EXPECT_ALONG(of(full, "dog bite man and write book"),
               unit_sum({first, of(full, "dog write book")}, true));
  EXPECT_ALONG(of(full, "dog::n and cat::n"), unit_sum({word("dog::n"), word("cat::n")}));
}

TEST_F(Phrases, ARelativeClauseAddsTheNounThatItsVerbExpects) {
  Composer full = composer("full");
  const Vector sum = unit_sum({word("cat::n"), word("bite::v"), word("man::n")});
  EXPECT_ALONG(of(full, "cat that bite man"), sum);  // the tensor's space is another
  full.triples = std::make_shared<TripleSet>(
      TripleSet{.words = StringIndex(Phrase{"bite::v", "dog::n", "man::n", "house::n", "book::n"}),
                .rows = {{{1, 0, 2}, 1}, {{3, 0, 4}, 1}},
                .starts = {0, 2}});
  full.settings.relative_beta = 1000;
  EXPECT_ALONG(
      of(full, "dog that bite man"),
      unit_sum({unit_sum({word("dog::n"), word("bite::v"), word("man::n")}), word("dog::n")}));
  EXPECT_ALONG(
      of(full, "book that house::n bite::v"),
      unit_sum({unit_sum({word("book::n"), word("bite::v"), word("house::n")}), word("book::n")}));
}

TEST_F(Phrases, AMatrixReproducesItsTargetsAndAHighPenaltyLeavesAddition) {
  const VerbExamples seen{{0, 1, 2}, {}, {2, 0.5F, 0.5F}, test::random_matrix(3, 6, 5)};
  const Matrix nouns = gather_rows(words->vectors, seen.subjects);
  const auto old = words->find("old::j");
  const auto adjective = [&](double penalty, std::size_t rank) {
    const FitSettings fit{.penalty = penalty, .linear_terms = 0.2};
    return apply_adjective(fit_adjective({seen, words->vectors, old, fit}, rank), words->vectors,
                           old, nouns);
  };
  EXPECT_LT(mean_squared_residual(adjective(1e-6, 0), seen.targets), 1e-5);
  EXPECT_LT(mean_squared_residual(adjective(0.1, 3), adjective(0.1, 0)), 1e-8);
  EXPECT_GT(mean_squared_residual(adjective(0.1, 1), adjective(0.1, 0)), 0.1);
  const Matrix added = adjective(1e6, 0);
  EXPECT_ALONG(added.row(1), unit_sum({word("old::j"), word("dog::n")}));
}

TEST_F(Phrases, MatricesApplyToTheirOwnWordsAlone) {
  const Composer cp = composer("cp");
  const Matrix dog(1, 6, word("dog::n"));
  const Matrix old = apply_adjective(*cp.adjectives.load(""), words->vectors, word("old::j"), dog);
  const Matrix sleeps = apply_intransitive(*cp.intransitives.load(""), words->vectors, dog);
  EXPECT_ALONG(of(cp, "old::j dog::n"), old.values());
  EXPECT_ALONG(of(cp, "dog::n old::j"), unit_sum({word("old::j"), word("dog::n")}));
  EXPECT_ALONG(of(cp, "long::j dog::n"), unit_sum({word("long::j"), word("dog::n")}));
  EXPECT_ALONG(of(cp, "dog::n sleep::v"), sleeps.values());
}

TEST_F(Phrases, LinearTermsAreAConstantAppendedToEachNoun) {
  for (const char* model : {"cp", "full"}) {
    const Composer tensors = composer(model);
    Vector s = word("cat::n"), o = word("house::n");
    for (Vector* noun : {&s, &o}) noun->push_back(std::sqrt(0.1F));
    const Matrix plain = apply_tensor(expand_tensor(*tensors.verbs("bite::v"), words->vectors),
                                      Matrix(1, 7, s), Matrix(1, 7, o));
    EXPECT_LT(mean_squared_residual(plain, Matrix(1, 4, of(tensors, "cat bite house"))), 1e-9);
  }
}

TEST_F(Phrases, CoverageTellsTheFallbacksApartAndSpacesHaveTheirOwnColumns) {
  using enum Coverage;
  const Phrase texts{"dog bite man",
                     "dog chase man",
                     "dog::n zap::v man::n",
                     "odd::j dog::n bite::v man::n",
                     "emu::n bite::v man::n",
                     "dog",
                     ""};
  const PhraseModel model{composer("full")};
  EXPECT_EQ(rows(model.composer, texts).covered,
            (std::vector{whole, none, none, none, none, whole, none}));
  const ComposedRows bulk = rows(model.in_bulk(), texts);
  EXPECT_EQ(bulk.covered,
            (std::vector{whole, nearest_verbs, none, words_left_out, none, whole, none}));
  EXPECT_EQ(bulk.first_wordwise_column, 4);
  EXPECT_EQ(dot(bulk.vectors.row(0), bulk.vectors.row(5)), 0);
  EXPECT_EQ(dot(bulk.vectors.row(2), bulk.vectors.row(2)), 0);
  EXPECT_ALONG(bulk.vectors.row(3), bulk.vectors.row(0));
  const bool bite_is_nearer =
      cosine(word("chase::v"), word("bite::v")) > cosine(word("chase::v"), word("write::v"));
  EXPECT_ALONG(of(model.in_bulk(1), texts[1]),
               of(model.composer, bite_is_nearer ? "dog bite man" : "dog write man"));

  PhraseModel shared{composer("full", 6)};
  shared.composer.shared_space = true;
  shared.composer.word_mean = {0.3F, 0, -0.4F, 0, 0.1F, 0};
  ComposedRows added = rows(shared.in_bulk(), texts);
  EXPECT_EQ(added.covered[1], addition);
  EXPECT_NEAR(dot(added.vectors.row(1), added.vectors.row(1)), 1, 1e-5);
  to_word_space(added.vectors.row(1), shared.composer.word_mean);
  EXPECT_ALONG(added.vectors.row(1), unit_sum({word("dog::n"), word("chase::v"), word("man::n")}));
  shared.composer.centred_targets = true;
  EXPECT_ALONG(of(shared.in_bulk(), texts[1]), added.vectors.row(1));
}

TEST_F(Phrases, TheEncodersOwnVectorIsCentredIfTheTargetsAre) {
  Composer model = composer("full + encoder", 6);
  model.shared_space = true;
  model.word_mean = {0.3F, 0, -0.4F, 0, 0.1F, 0};
  model.encode = [](auto) { return Matrix(1, 6, {0, 1, 0, 0, 0, 0}); };
  const auto encoders_half = [&] {
    const Vector both = of(model, "dog bite man");
    return Vector(both.begin() + 6, both.end());
  };
  EXPECT_ALONG(encoders_half(), (Vector{0, 1, 0, 0, 0, 0}));
  model.centred_targets = true;
  EXPECT_ALONG(encoders_half(), (Vector{-0.3F, 1, 0.4F, 0, -0.1F, 0}));
}

TEST_F(Phrases, PriorOddsMultiplyThoseOfPlausibility) {
  Composer model = composer("exemplar");
  model.settings.plausibility = 2;
  model.background =
      std::make_shared<Verb>(Verb{{2, 4}, {4, 4}, {{"weights", Matrix(2, 1, {1, 1})}}});
  const auto odds = [&] {
    const double chance = rows(model, {"dog bite man"}).plausibility[0];
    return chance / (1 - chance);
  };
  const double even = odds();
  model.settings.plausibility_odds = 5;
  EXPECT_NEAR(odds() / even, 5, 1e-4);
}

TEST_F(Phrases, ALargeBatchGivesWhatEachPhraseGivesAlone) {
  Composer bulk = PhraseModel{composer("cp + full + exemplar + multiply")}.in_bulk();
  bulk.settings.plausibility = 1;
  bulk.background = bulk.verbs("write::v");
  const Phrase kinds{"dog bite man", "old man write book and cat does too",
                     "cat that chase dog bite old dog", "dog::n sleep::v",
                     "cat chase man and bite dog"};
  Phrase texts;
  for (std::size_t i = 0; i < 700; ++i) texts.push_back(kinds[i % kinds.size()]);
  const ComposedRows all = rows(bulk, texts);
  for (std::size_t i = 695; i < 700; ++i) {
    const ComposedRows alone = rows(bulk, {texts[i]});
    EXPECT_ALONG(all.vectors.row(i), alone.vectors.row(0)) << texts[i];
    EXPECT_NEAR(all.plausibility[i], alone.plausibility[0], 1e-5);
  }
}

}  // namespace
}  // namespace syntagma
