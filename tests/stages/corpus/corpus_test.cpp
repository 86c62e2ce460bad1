// The corpus, triple and count-vector stages, and their commands, as a user runs them.
#include <algorithm>
#include <cmath>
#include <set>

#include "stages/corpus/vocabulary_shares.hpp"
#include "support/program.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/corpus/demo.hpp"
#include "syntagma/engine/results.hpp"
#include "syntagma/formats/compress.hpp"
#include "syntagma/formats/input_stream.hpp"
#include "syntagma/stages/corpus/corpus.hpp"
#include "syntagma/stages/vectors/vectors.hpp"

namespace syntagma {
namespace {

class CountJob : public ::testing::Test {
 protected:
  CountJob() { write_demo_data(scratch_.path(), 1200, 1); }

  std::string whole_corpus() const {
    std::string text;
    for (const char shard : {'0', '1', '2', '3'}) {
      text += read_file(scratch_.path() / (std::string("corpus-") + shard + ".conllu"));
    }
    return text;
  }

  /// Each run has an output folder of its own. `more` goes on in the job's [vectors].
  test::Finished run(const test::Words& settings, const std::string& more = "", int ranks = 0) {
    out_ = scratch_.path() / ("out" + std::to_string(++runs_));
    const auto job = scratch_.write(
        "job.toml", "[corpus]\nfiles = 'corpus-*.conllu'\n[vectors]\ndimensions = 8\n" + more);
    test::Words arguments = {"run", job, "--out", out_};
    for (const std::string& setting : settings)
      arguments.insert(arguments.end(), {"--set", setting});
    return test::syntagma(arguments, ranks);
  }

  /// The last of that stage in the last run.
  Artifact artifact(const std::string& stage) const {
    const std::vector<Artifact> all = artifacts_of_run(out_, "");
    const auto found = std::ranges::find(all.rbegin(), all.rend(), stage, &Artifact::stage);
    if (found == all.rend()) throw std::runtime_error("no stage " + stage);
    return *found;
  }

  Space words(const test::Words& settings, const std::string& more = "", int ranks = 0) {
    const test::Finished finished = run(settings, more, ranks);
    if (finished.status != 0) throw std::runtime_error(finished.err);
    return *load_space(artifact("word-vectors"));
  }

  std::string files(const std::string& name, const std::string& bytes) const {
    return "corpus.files=" + scratch_.write(name, bytes).native();
  }

  static void expect_refusal(const test::Finished& finished, const test::Words& parts) {
    EXPECT_EQ(finished.status, 2);
    for (const std::string& part : parts)
      EXPECT_EQ(test::occurrences(finished.err, part), 1U) << finished.err;
  }

  test::Scratch scratch_;
  std::filesystem::path out_;
  int runs_ = 0;
};

double count_cosine(const Space& space, std::string_view a, std::string_view b) {
  return cosine(space.find(a), space.find(b));
}

TEST_F(CountJob, OneLargeFileOnThreeRanksGivesWhatItsShardsGiveOnOne) {
  const std::string triples =
      "[triples]\nmin_count = 1\nmin_noun_count = 5\n[verbs]\nmodel = 'full'\nheld_out = 0.1\n";
  const Space shards = words({}, triples);
  const Matrix targets = load_space(artifact("triple-vectors"))->vectors;
  EXPECT_GT(count_cosine(shards, "chef::n", "baker::n"), 0.8);
  EXPECT_LT(count_cosine(shards, "chef::n", "server::n"), 0.4);
  for (const std::string& bytes : {whole_corpus(), compress_quickly(whole_corpus())}) {
    const Space cut = words({files("all", bytes), "corpus.piece_bytes=30000"}, triples, 3);
    const CorpusSummary summary = load_corpus_summary(artifact("corpus"));
    EXPECT_GT(summary.partition_tokens.size(), 12U);
    EXPECT_EQ(summary.sentences, 1200U);
    EXPECT_EQ(cut.labels.strings(), shards.labels.strings());
    EXPECT_TRUE(cut.vectors == shards.vectors);
    EXPECT_TRUE(load_space(artifact("triple-vectors"))->vectors == targets);
  }
}

TEST_F(CountJob, ALargeVocabularyAndMatrixAreTheSameOnAnyRanks) {
  Random random(1, "words");
  Vocabulary expected;
  std::vector<WordId> tokens;
  std::string text;
  for (int line = 0; line < 20'000; ++line) {
    std::set<WordId> seen;
    for (int i = 0; i < 30; ++i) {
      const std::string word = "w" + std::to_string(random.below(i % 2 == 0 ? 3000 : 1'000'000));
      tokens.push_back(expected.add(word, 1, 0));
      if (seen.insert(tokens.back()).second) ++expected.documents[tokens.back()];
      text += word + (i < 29 ? " " : "\n");
    }
  }
  const std::vector<WordId> ranks = expected.rank();
  for (WordId& token : tokens) token = ranks[token];

  const test::Words settings{files("large.txt", text), "corpus.piece_bytes=100000"};
  const Space alone = words(settings);
  EXPECT_GT(artifact("svd").result().integer("rows_round"), 6) << "one task did it all";
  EXPECT_TRUE(words(settings, "", 3).vectors == alone.vectors);

  const Artifact corpus = artifact("corpus");
  EXPECT_GT(vocabulary_shares(corpus), 1U);
  const auto vocabulary = load_vocabulary(corpus);
  EXPECT_TRUE(vocabulary->words.strings() == expected.words.strings());
  EXPECT_TRUE(vocabulary->counts == expected.counts && vocabulary->documents == expected.documents);
  std::vector<WordId> stored;
  for (std::size_t p = 0; p < load_corpus_summary(corpus).partition_tokens.size(); ++p)
    std::ranges::copy(load_sentences(corpus, p).tokens, std::back_inserter(stored));
  EXPECT_TRUE(stored == tokens);
}

TEST_F(CountJob, RareWordsOfABenchmarkGetRowsAndChangeNoOther) {
  const std::string settings = "min_count = 25\ncenter = true\nexponent = 0.5\n";
  const Space alone = words({}, settings);
  const Space wanted =
      words({}, settings + "[verbs]\nmodel = 'add'\n[[benchmark]]\ntest = 'pairs.txt'\n");
  ASSERT_GT(wanted.labels.size(), alone.labels.size());
  EXPECT_TRUE(std::ranges::equal(alone.vectors.values(),
                                 wanted.vectors.values().first(alone.vectors.values().size())));
  for (std::uint32_t row = alone.labels.size(); row < wanted.labels.size(); ++row) {
    double nearest = 0;
    for (std::uint32_t other = 0; other < alone.labels.size(); ++other) {
      nearest = std::max(nearest, dot(wanted.vectors.row(row), alone.vectors.row(other)));
    }
    EXPECT_GT(nearest, 0.8) << wanted.labels[row];
  }
}

TEST_F(CountJob, PlainTextGivesTheCosinesOfItsCounts) {
  // Only x, y and z are not stopwords. Over them the rows of "a" and "i" are (2, 1, 0) and (1, 0,
  // 1).
  const test::Words settings = {files("text", "A x y the\na x\nI z the x\n"), "vectors.min_count=1",
                                "vectors.weighting=none"};
  EXPECT_NEAR(count_cosine(words(settings), "a", "i"), 2 / std::sqrt(10.0), 1e-5);
  // One word each side: (2, 0, 0) and (0, 0, 1).
  const Space joined = words(settings, "join = 'window'\nwindow = 1\njoin_weight = 0.25\n");
  EXPECT_NEAR(count_cosine(joined, "a", "i"), 0.75 * 2 / std::sqrt(10.0), 1e-5);
  // Over y, z and "the": (1, 0, 1) and (0, 1, 1).
  scratch_.write("stop", "X\na\ni\n");
  EXPECT_NEAR(count_cosine(words(settings, "stopwords = 'stop'\n"), "a", "i"), 0.5, 1e-5);
}

TEST_F(CountJob, AFaultStopsTheJobAtItsLineUnlessItIsSkipped) {
  const std::string text = whole_corpus();
  const std::string place =
      "bad.conllu:" + std::to_string(std::ranges::count(text, '\n') + 1) + ":";
  test::Words settings = {files("bad.conllu", text + "1\ta\ta\tX\t_\t_\t1\tdep\t_\t_\n"),
                          "corpus.piece_bytes=200000"};
  expect_refusal(run(settings, "", 2), {place, "cycle"});
  settings.emplace_back("corpus.on_error=skip");
  const test::Finished skipped = run(settings);
  EXPECT_EQ(skipped.status, 0);
  EXPECT_EQ(test::occurrences(skipped.err, place), 1U);
  EXPECT_EQ(load_corpus_summary(artifact("corpus")).sentences, 1200U);

  settings[0] = files("cut.conllu.zst", compress_quickly(text).substr(0, 40'000));
  expect_refusal(run(settings), {"cut short"});
}

TEST_F(CountJob, WhatCannotWorkIsRefusedWithTheKeyToChange) {
  expect_refusal(run({"language=de"}), {"vectors.stopwords"});
  expect_refusal(run({"vectors.min_count=9999"}), {"lower vectors.min_count"});
  expect_refusal(run({"vectors.context_tags=nq"}), {"letters"});
  expect_refusal(run({}, "[triples]\nmin_count = 999\n"), {"lower triples.min_count"});
  expect_refusal(
      run({files("text", "plain words\n"), "vectors.min_count=1"}, "[triples]\nverbs = 1\n"),
      {"has no triple"});
}

TEST(TriplesCommand, PrintsTheMostFrequentFirst) {
  const test::Scratch scratch;
  const std::string active =
      "1 Dogs Dog NOUN _ _ 2 nsubj _ _\n2 bit bite VERB _ _ 0 root _ _\n3 men man NOUN _ _ 2 obj _ "
      "_\n\n";
  const std::string passive =
      "1 rats rat NOUN _ _ 2 nsubj:pass _ _\n2 eaten eat VERB _ _ 0 root _ _\n"
      "3 cats cat NOUN _ _ 2 obl:agent _ _\n\n";
  const auto file = scratch.write("a.conllu", active + passive + active);
  EXPECT_EQ(test::syntagma({"triples", file}).out, "dog\tbite\tman\t2\n");
  EXPECT_EQ(test::syntagma({"triples", file, "--patterns", "rich"}).out,
            "dog\tbite\tman\t2\ncat\teat\trat\t1\n");
  EXPECT_EQ(test::syntagma({"triples", scratch.path() / "*.conllu"}).out, "dog\tbite\tman\t2\n");
  EXPECT_EQ(test::syntagma({"triples", file, "--patterns", "rch"}).status, 2);
}

TEST(DemoDataCommand, IsRepeatableAndLeavesOtherDataAlone) {
  const test::Scratch scratch;
  const auto corpus_with = [&](const std::string& seed) {
    const auto folder = scratch.path() / "demo";
    EXPECT_EQ(test::syntagma({"demo-data", folder, "--sentences", "100", "--seed", seed}).status,
              0);
    return read_file(folder / "corpus-0.conllu");
  };
  EXPECT_EQ(corpus_with("1"), corpus_with("1"));
  EXPECT_NE(corpus_with("1"), corpus_with("2"));
  EXPECT_EQ(test::syntagma({"demo-data", scratch.path()}).status, 2);
}

}  // namespace
}  // namespace syntagma
