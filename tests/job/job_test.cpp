#include "syntagma/job/job.hpp"

#include <cstdlib>
#include <set>

#include "support/support.hpp"
#include "syntagma/job/sources.hpp"

namespace syntagma {
namespace {

using Lines = std::vector<std::string>;

const Key<std::size_t> kSampleCount{"sample.count", 3, "", {.min = 1, .max = 1e6}};
const Key<double> kSampleRate{"sample.rate", 0.5, ""};
const Key<std::string> kSampleKind{"sample.kind", "cp", "", {.choices = [] {
                                     return Lines{"cp", "full"};
                                   }}};
const Key<std::size_t> kSampleSeed{"sample.seed", 1, "", {.inherits = "seed"}};
const Key<Paths> kSampleFiles{"sample.files", {}, ""};
const Key<NamedNumbers> kSampleWeights{"sample.weights", {}, ""};

Job job_of(const std::string& text, const Lines& overrides = {}) {
  return parse_job(text, "/jobs/a.toml", overrides);
}

Lines points_of(const std::string& sweep, const Lines& overrides = {}) {
  Lines points;
  for (const Choice& choice : expand(job_of("[sweep]\n" + sweep, overrides).sweep, 1)) {
    std::string& point = points.emplace_back();
    for (const SettingRef& setting : choice) point += (point.empty() ? "" : " ") + setting->text;
  }
  return points;
}

TEST(JobFile, TakesValuesAsPeopleWriteThem) {
  ::setenv("SAMPLE_DATA", "/my data", 1);
  const Settings settings = job_of(R"(seed = 7
[sample]
rate = 1
count = 1e3
kind = "FULL"
files = ["${SAMPLE_DATA}/*.txt", "near.txt", "cost$$"]
weights = { b = 2, a = 0.5 })")
                                .settings;
  EXPECT_EQ(settings.get(kSampleRate), 1.0);
  EXPECT_EQ(settings.get(kSampleCount), 1000U);
  EXPECT_EQ(settings.get(kSampleKind), "full");
  EXPECT_EQ(settings.get(kSampleSeed), 7U);
  EXPECT_EQ(settings.get(kSampleFiles).patterns,
            (Lines{"/my data/*.txt", "/jobs/near.txt", "/jobs/cost$"}));
  EXPECT_EQ(settings.get(kSampleWeights), (NamedNumbers{{"a", 0.5}, {"b", 2}}));
}

TEST(JobFile, ATildeIsTheHomeFolderAndOneStringIsAList) {
  const char* home = std::getenv("HOME");
  if (home == nullptr) GTEST_SKIP() << "HOME is not set";
  EXPECT_EQ(job_of("sample.files = '~/my file'").settings.get(kSampleFiles).patterns,
            Lines{std::string(home) + "/my file"});
}

TEST(JobFile, AFaultGetsItsLineItsCauseAndTheNearestChoice) {
  const auto refuses = [](const std::string& line, std::initializer_list<std::string_view> parts) {
    return test::refuses([&] { job_of("[sample]\n" + line); }, parts);
  };
  EXPECT_TRUE(refuses("cuont = 1", {"a.toml:2", "unknown key 'sample.cuont'", "'sample.count'"}));
  EXPECT_TRUE(refuses("kind = 'ful'", {"a.toml:2", "did you mean 'full'"}));
  EXPECT_TRUE(refuses("count = 1.5", {"a.toml:2", "whole number"}));
  EXPECT_TRUE(refuses("count = -1", {"a.toml:2", "whole number"}));
  EXPECT_TRUE(refuses("count = true", {"a.toml:2", "wrong type"}));
  EXPECT_TRUE(refuses("count = [1, 2]", {"a.toml:2", "several as sweep.sample.count"}));
  EXPECT_TRUE(refuses("count = 0", {"a.toml:2", "from 1"}));
  EXPECT_TRUE(refuses("rate = nan", {"a.toml:2", "finite"}));
  EXPECT_TRUE(refuses("kind = cp", {"a.toml:2", "quotes"}));
  EXPECT_TRUE(
      refuses("files = '$NOT_SET_ANYWHERE/x'", {"a.toml:2", "NOT_SET_ANYWHERE is not set"}));
  EXPECT_TRUE(refuses("[smaple]", {"a.toml:2", "did you mean 'sample'"}));
  std::string deep = "a";
  for (int i = 0; i < 200'000; ++i) deep += ".a";
  EXPECT_TRUE(refuses(deep + " = 1", {"a.toml:2", "1000 dots"}));
}

TEST(JobFile, SetReplacesAValueFixesASweptKeyOrSweepsOne) {
  EXPECT_EQ(points_of("", {"sweep.sample.kind=[cp, full]"}),
            points_of("'sample.kind' = ['cp', 'full']"));
  EXPECT_EQ(job_of("sample.kind = 'cp'", {"sample.kind=full"}).settings.get(kSampleKind), "full");
  EXPECT_EQ(points_of("'sample.count' = [1, 2]\n'sample.rate' = [3, 4]", {"sample.count=9"}),
            (Lines{"3.0", "4.0"}));
  EXPECT_EQ(points_of("'sample.count' = [1, 2]", {"sweep.sample.count=[5, 6]"}), (Lines{"5", "6"}));
  EXPECT_TRUE(test::refuses([] { job_of("", {"sample.cont=1"}); },
                            {"--set sample.cont=1", "sample.count"}));
}

TEST(JobFile, ItsResolvedTextReadsBackAsTheSameJob) {
  const std::string text = to_toml(job_of(R"(seed = 2
sample.files = "a \"b\" $$c\\d"
[[benchmark]]
test = "x/gs11.txt"
columns = { a = "first text" }
[tune]
"sample.weights" = [{ a = 1 }, { "b c" = 2 }]
[sweep]
sample.rate = { from = 0.1, to = 0.3, count = 3 }
sample.count = [1, 2, 3]
zip = [["sample.rate", "sample.count"]]
exclude = [{ sample.count = 2 }]
seeds = 2)"));
  const Job again = parse_job(text, "/elsewhere/a.toml");
  EXPECT_EQ(to_toml(again), text);
  EXPECT_EQ(again.settings.get(kSampleFiles).patterns, Lines{"/jobs/a \"b\" $c\\d"});
  EXPECT_EQ(again.benchmarks.at(0).settings.get(kBenchmarkName), "gs11");
  EXPECT_EQ(again.candidates.size(), 2U);
  EXPECT_EQ(expand(again.sweep, 1).size(), 4U);
}

TEST(JobFile, ItsResolvedTextEscapesWhatAFileWouldLose) {
  EXPECT_EQ(to_toml(Value(std::string("a\uFEFF\r\u00e9"))), "\"a\\ufeff\\u000d\u00e9\"");
}

TEST(Sweep, IsAProductInTheOrderOfTheFile) {
  EXPECT_EQ(points_of("'sample.rate' = [1, 2]\n'sample.count' = [5, 6]"),
            (Lines{"1.0 5", "1.0 6", "2.0 5", "2.0 6"}));
}

TEST(Sweep, ZipsAndExcludes) {
  EXPECT_EQ(points_of(R"("sample.rate" = [1, 2]
"sample.count" = [5, 6]
seeds = 2
zip = [["sample.rate", "sample.count"]]
exclude = [{ "sample.rate" = 2, seed = 1 }])"),
            (Lines{"1.0 5 1", "1.0 5 2", "2.0 6 2"}));
  EXPECT_TRUE(test::refuses(
      [] { points_of("seed = [1, 2]\n'sample.count' = [1]\nzip = [['seed', 'sample.count']]"); },
      {"a.toml:4", "equally many"}));
}

TEST(Sweep, RangesAreLinearOrLogarithmic) {
  EXPECT_EQ(points_of("'sample.count' = { from = 1, to = 64, count = 7, scale = 'log' }"),
            (Lines{"1", "2", "4", "8", "16", "32", "64"}));
  EXPECT_EQ(points_of("'sample.rate' = { from = -0.1, to = 0.3, step = 0.1 }"),
            (Lines{"-0.1", "0.0", "0.1", "0.2", "0.3"}));
  EXPECT_EQ(points_of("'sample.count' = { from = 2, to = 4 }"), (Lines{"2", "3", "4"}));
  EXPECT_TRUE(test::refuses(
      [] { points_of("'sample.rate' = { from = 0, to = 1, count = 3, scale = 'log' }"); },
      {"positive"}));
}

TEST(Sweep, ASampleOfAHugeGridIsDistinctAndContainedInALargerOne) {
  const std::string grid =
      "'sample.count' = { from = 1, to = 90000 }\n'sample.rate' = { from = 0, to = 1, count = 1000 "
      "}\n";
  EXPECT_TRUE(test::refuses([&] { points_of(grid); }, {"90000000 points", "samples"}));
  const Lines larger = points_of(grid + "samples = 50");
  const std::set<std::string> distinct(larger.begin(), larger.end());
  EXPECT_EQ(distinct.size(), 50U);
  for (const std::string& point : points_of(grid + "samples = 20"))
    EXPECT_TRUE(distinct.contains(point));
}

TEST(Sources, AreKnownByContentWhateverTheirFolderIsCalled) {
  const test::Scratch scratch;
  scratch.write("[new]/b.txt", "two");
  scratch.write("[new]/a.txt", "one");
  const auto renamed = {scratch.write("1", "one").native(), scratch.write("2", "two").native()};
  SourceIndex index;
  const Sources& sources = index.files({{scratch.path() / "[new]/*.txt"}}, {});
  ASSERT_EQ(sources.files.size(), 2U);
  EXPECT_EQ(sources.files[0].path.filename(), "a.txt");
  EXPECT_EQ(sources.content, index.files({renamed}, {}).content);
  EXPECT_TRUE(test::refuses(
      [&] {
        index.files({{scratch.path() / "*.gz"}}, {"job", 4});
      },
      {"job:4", "no file matches"}));
  EXPECT_TRUE(test::refuses([&] { index.file(scratch.path(), {}); }, {"is a folder"}));

  SourceIndex later;
  later.learn(index.known());
  EXPECT_EQ(later.files({renamed}, {}).content, sources.content);
  EXPECT_FALSE(later.changed());
}

}  // namespace
}  // namespace syntagma
