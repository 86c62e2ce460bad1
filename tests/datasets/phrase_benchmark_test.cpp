#include <cmath>

#include "support/support.hpp"
#include "syntagma/datasets/phrase_scores.hpp"

namespace syntagma {
namespace {

using PhraseKeys = std::vector<std::string>;

PhraseBenchmark phrases_of(std::string_view bytes, const PhraseFileOptions& options = {}) {
  const test::Scratch scratch;
  return read_phrase_benchmark(scratch.write("pairs.tsv", bytes), options);
}

TEST(PhraseBenchmark, ReadsThePublishedFiles) {
  SKIP_WITHOUT_DATA();
  const struct {
    const char* file;
    std::size_t items, ratings;
    PhraseKeys a, b;
  } files[] = {
      {"gs11/GS2011data.txt",
       199,
       2500,
       {"family::n", "provide::v", "home::n"},
       {"family::n", "supply::v", "home::n"}},
      {"ks14/svo_diff_emnlp2013_turk.txt",
       108,
       2603,
       {"author::n", "write::v", "book::n"},
       {"delegate::n", "buy::v", "land::n"}},
      {"gs12/GS2012data.txt",
       194,
       9700,
       {"statistical::j", "table::n", "express::v", "good::j", "result::n"},
       {"statistical::j", "table::n", "show::v", "good::j", "result::n"}},
      {"ks13/KS2013data.txt",
       194,
       8322,
       {"private::j", "company::n", "register::v", "annual::j", "account::n"},
       {"private::j", "company::n", "file::v", "annual::j", "account::n"}},
      {"ml10/mitchell_data.txt",
       324,
       5832,
       {"use::v", "knowledge::n"},
       {"exercise::v", "influence::n"}},
      {"wordsim/SimLex-999.txt", 999, 999, {"old::j"}, {"new::j"}},
      {"wordsim/MEN_dataset_lemma_form_full", 3000, 3000, {"sun::n"}, {"sunlight::n"}},
      {"wordsim/wordsim353.csv", 352, 353, {"love"}, {"sex"}},  // money and cash are there twice
  };
  for (const auto& expected : files) {
    SCOPED_TRACE(expected.file);
    const PhraseBenchmark read = read_phrase_benchmark(test::data_path("eval") / expected.file);
    EXPECT_EQ(read.items.size(), expected.items);
    EXPECT_EQ(read.ratings.size(), expected.ratings);
    EXPECT_EQ(read.items[0].a, expected.a);
    EXPECT_EQ(read.items[0].b, expected.b);
  }
}

TEST(PhraseBenchmark, RowsOfOnePairAreOneItemWithTheirMeanRating) {
  const PhraseBenchmark read = phrases_of(
      "participant verb subject object landmark input hilo\n"
      "p1 draw Child picture depict 7 HIGH\np1 draw child picture attract 1 LOW\n"
      "p2 draw child picture depict 4 HIGH\n");
  ASSERT_EQ(read.items.size(), 2);
  EXPECT_EQ(read.items[0].gold, 5.5);
  EXPECT_EQ(read.items[0].id, "child::n draw::v picture::n | child::n depict::v picture::n");
  EXPECT_EQ(read.rated, (std::vector<std::uint32_t>{0, 1, 0}));
  EXPECT_EQ(read.raters, (PhraseKeys{"p1", "p1", "p2"}));
}

TEST(PhraseBenchmark, ReadsAUsersTableWithOrWithoutAHeader) {
  const std::string rows = "Dog chase cat\tchase::v mouse\t4,5\nsun\tred::j car::n\t1\n";
  const WarningScope quiet([](const std::string&) {});
  for (const char* header : {"", "a\tb\tscore\n", "left\tright\tsimilarity\n"}) {
    const PhraseBenchmark read = phrases_of(header + rows);
    ASSERT_EQ(read.items.size(), 2) << header;
    EXPECT_EQ(read.items[0].a, (PhraseKeys{"dog::n", "chase::v", "cat::n"}));
    EXPECT_EQ(read.items[0].b, (PhraseKeys{"chase::v", "mouse"}));
    EXPECT_EQ(read.items[0].gold, 4.5);
  }
  const PhraseBenchmark named = phrases_of(
      "sim,no,x,y,kind\n3,q7,sun,sky,easy\n1,q9,sun,cat,hard\n",
      {.columns = {{"a", "x"}, {"b", "y"}, {"label", "sim"}, {"id", "no"}, {"group", "kind"}}});
  EXPECT_EQ(named.items[1].id, "q9");
  EXPECT_EQ(named.items[1].group, "hard");
  EXPECT_EQ(named.items[1].b, PhraseKeys{"cat"});
}

TEST(PhraseBenchmark, RefusesWhatItCannotScore) {
  const auto refused = [](const char* bytes, const PhraseFileOptions& options,
                          std::initializer_list<std::string_view> parts) {
    return test::refuses([&] { phrases_of(bytes, options); }, parts);
  };
  EXPECT_TRUE(refused("a\tb\t1\nc\td\t2\ne\tf\tlow\n", {}, {"pairs.tsv:3", "not a number"}));
  EXPECT_TRUE(refused("a\tb\t1\nred car\td\t2\n", {}, {":2", "red car", "tag the words"}));
  EXPECT_TRUE(refused("a\tb\t1\nc\td\t1\n", {}, {"different ratings"}));
  EXPECT_TRUE(refused("w x y z\n1 2 3 4\n", {}, {"no known benchmark", "columns"}));
  EXPECT_TRUE(refused("id,a,b,label\n1,x,y,1\n1,x,z,2\n", {}, {":3", "two pairs"}));
  EXPECT_TRUE(refused("a\tb\t1\nc\td\t2\n", {.format = "gs1"}, {"gs11"}));
  EXPECT_TRUE(refused("a\tb\t1\nc\td\t2\n", {.format = "KS14"}, {"no column \"subject1\""}));
  EXPECT_TRUE(refused("a,b,label\nx,y,1\n", {.columns = {{"lable", "x"}}}, {"lable", "label"}));
}

TEST(PhraseScores, AnUncoveredItemCountsAsZeroAndGroupsAreScoredAlone) {
  const PhraseBenchmark benchmark =
      phrases_of("a b label group\na b 1 x\na c 2 x\na d 3 y\na e 4 y\na e 5 y\n");
  const std::vector<std::optional<double>> similarities{-0.5, 0.5, 0.25, std::nullopt};
  const auto scores = score_phrases(benchmark, similarities, 1);
  ASSERT_EQ(scores.size(), 6);
  EXPECT_NEAR(scores[0].measured.value, 0.2, 1e-12);  // ranks 1 4 3 2: 1 - 6 × 8 / 60
  EXPECT_EQ(scores[0].covered, 3);
  EXPECT_EQ(scores[1].metric, "spearman_ratings");
  EXPECT_NEAR(scores[1].measured.value, 0.5 / std::sqrt(95), 1e-12);  // ranks 1 5 4 2.5 2.5
  EXPECT_EQ(scores[1].n, 5);
  EXPECT_EQ(scores[1].covered, 3);
  EXPECT_EQ(scores[4].group, "y");
  EXPECT_EQ(scores[4].measured.value, -1);
}

TEST(PhraseScores, ComposedTriplesAreJudgedByTheirObservedVectors) {
  // The first points the right way. The second is nearer to both rivals; the third is missing.
  const auto scores =
      score_composed(Matrix(3, 2, {8, 6, 1, 0, 0, 0}), Matrix(3, 2, {4, 3, 0, 1, 1, 0}), 1);
  EXPECT_NEAR(scores[0].measured.value, 1.0 / 3, 1e-6);
  EXPECT_NEAR(scores[1].measured.value, (1 + 1.0 / 3 + 1.0 / 3) / 3, 1e-6);
  EXPECT_NEAR(scores[2].measured.value, (25 + 2 + 1) / 3.0, 1e-6);
  EXPECT_EQ(scores[0].covered, 2);
}

TEST(PhraseBenchmark, ColumnsMayBeGivenByNumber) {
  const std::string rows = "V\tnap\tdoze\tx\t9\nV\tnap\tdig\ty\t2\n";
  for (const std::string& top : {std::string(), std::string("pos\tw1\tw2\tnote\tmean\n")}) {
    const auto read = phrases_of(top + rows, {.columns = {{"a", "2"}, {"b", "3"}, {"label", "5"}}});
    EXPECT_EQ(read.ratings, (std::vector<double>{9, 2}));
    EXPECT_EQ(read.items.at(1).b, PhraseKeys{"dig"});
  }
}

TEST(PhraseBenchmark, TagsThatMostWordsHaveAreReadUnderAHeaderToo) {
  EXPECT_EQ(phrases_of("a,b,score\nsun-n,hot-j,9\nnap-v,sun-n,2\n").items.at(0).b,
            PhraseKeys{"hot::j"});
  EXPECT_EQ(phrases_of("a,b,score\nsun_NOUN,hot_ADJ,9\nnap_VERB,sun_NOUN,2\n").items.at(1).a,
            PhraseKeys{"nap::v"});
  EXPECT_EQ(phrases_of("a,b,score\nhyper-v,host,9\nnap,sun,2\n").items.at(0).a,
            PhraseKeys{"hyper-v"});
}

TEST(Relpron, EachTermRanksEveryPropertyAndTiesCountAgainstIt) {
  const std::string lines =
      "SBJ lens_N: device_N that focus_V light_N\r\nOBJ lens_N: device_N that camera_N have_V\r\n"
      "OBJ navy_N: force_N that sailor_N join_V\r\n";
  const PhraseBenchmark read = phrases_of(lines);
  using Keys = std::vector<std::string>;
  EXPECT_EQ(read.items.at(0).b, (Keys{"device::n", "that", "focus::v", "light::n"}));
  EXPECT_EQ(read.items.at(4).b, (Keys{"device::n", "that", "camera::n", "have::v"}));
  // "lens" has its own at ranks 1 and 3, and "navy" at rank 2, after a tie.
  const std::vector<std::optional<double>> similarities{0.9, std::nullopt, 0.5, 0.7, 0.1, 0.7};
  const PhraseScore score = score_phrases(read, similarities, 1).at(0);
  EXPECT_EQ(score.metric, "map");
  EXPECT_DOUBLE_EQ(score.measured.value, ((1 + 2.0 / 3) / 2 + 0.5) / 2);
  EXPECT_EQ(score.covered, 5);
  EXPECT_TRUE(test::refuses([&] { phrases_of(lines + "SBJ navy_N: force_N that ship_N sail_V\n"); },
                            {"pairs.tsv:4"}));
}

TEST(Relpron, ItAndTheSetsOfEllipsisAreReadAsPublished) {
  SKIP_WITHOUT_DATA();
  const auto read = [](const char* file) {
    return read_phrase_benchmark(test::data_path("eval") / file);
  };
  EXPECT_EQ(read("relpron/relpron.dev").items.size(), 65 * 518);
  EXPECT_EQ(read("relpron/relpron.test").items.size(), 73 * 569);
  EXPECT_EQ(read("ellipsis/ELLDIS.txt").items.size(), 398);
  EXPECT_EQ(read("ellipsis/ELLSIM.txt").items.size(), 432);
}

}  // namespace
}  // namespace syntagma
