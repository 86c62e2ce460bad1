// Jobs on sentence benchmarks, and the commands parse, predict and fetch.
#include <arpa/inet.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <thread>

#include "support/program.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/store/h5.hpp"

namespace syntagma {
namespace {

namespace fs = std::filesystem;
using test::Finished;
using test::Words;

::testing::AssertionResult ended(const Finished& run, int status, std::string_view message = "") {
  if (run.status == status && (run.out + run.err).find(message) != std::string::npos)
    return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "status " << run.status << ": " << run.out << run.err;
}

/// One cell of each line of CSV below the header.
Texts csv_column(const std::string& csv, std::size_t column) {
  Texts cells;
  std::istringstream lines(csv.substr(csv.find('\n') + 1));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream row(line);
    cells.emplace_back();
    for (std::size_t i = 0; i <= column; ++i) std::getline(row, cells.back(), ',');
  }
  return cells;
}

class SentenceJobs : public ::testing::Test {
 protected:
  /// Column `verb` is a class that the verb of a decides, and `shared` counts the words that b has
  /// of a.
  SentenceJobs() {
    for (const std::string name : {"train", "test"}) {
      Random random(1, name);
      std::string table = "id\ta\tb\tverb\tshared\tsource\n";
      for (int i = 0; i < 60; ++i) {
        const Texts a{fmt::format("s{}", random.below(9)), Texts{"eats", "sees", "buys"}[i % 3],
                      fmt::format("o{}", random.below(9))};
        Texts b = a;
        for (auto& word : b) word += random.below(2) == 0 ? "x" : "";
        table += fmt::format("{}{}\t{} {} {}\t{} {} {}\t{}\t{}\t{}\n", name, i, a[0], a[1], a[2],
                             b[0], b[1], b[2], a[1],
                             int{a[0] == b[0]} + int{a[1] == b[1]} + int{a[2] == b[2]}, i / 10);
      }
      scratch.write(name + ".tsv", table);
    }
  }

  std::string at(const std::string& name) const { return scratch.path() / name; }
  static std::string parser_script() {
    return test::source_path("tests/support/stand_in_parser.awk");
  }
  static std::string parser_line() { return "awk -f \"" + parser_script() + "\""; }

  /// `benchmark` has the rest of its keys, then any other sections.
  Finished run(const std::string& benchmark, int ranks = 0, const std::string& out = "out") {
    const auto job = scratch.write(
        "job.toml", fmt::format("[parser]\ncommand = ['awk', '-f', '{}', '{{input}}']\nbatch = 50\n"
                                "[[benchmark]]\nname = 'toy'\ntrain = 'train.tsv'\n{}",
                                parser_script(), benchmark));
    return test::syntagma({"run", job, "--out", at(out)}, ranks);
  }
  ResultTable table(const std::string& name, const std::string& out = "out") const {
    return H5Reader(at(out + "/results.h5")).read_table(name);
  }
  double score(const std::string& metric) const {
    const ResultTable scores = table("scores");
    const Texts& metrics = scores.texts("metric");
    return scores.numbers("value").at(std::ranges::find(metrics, metric) - metrics.begin());
  }
  /// Exports the first run's "learner", "train" or "test".
  std::string exported(const std::string& what) const {
    EXPECT_TRUE(
        ended(test::syntagma({"export", at("out/artifacts/" + table("models").texts(what)[0]), "-o",
                              at(what)}),
              0));
    return at(what);
  }

  const std::string by_verb = "test = 'test.tsv'\ncolumns = { label = 'verb' }\n";
  const std::string by_shared =
      "test = 'test.tsv'\ntask = 'regression'\ncolumns = { label = 'shared' }\n";
  test::Scratch scratch;
};

TEST_F(SentenceJobs, LearnTheSameOnAnyRanksAndCompareRuns) {
  const std::string job =
      by_verb + "[kernel]\nkind = 'tk'\n[sweep]\n'learner.pair_kernel' = ['rr', 'ts']\n";
  ASSERT_TRUE(ended(run(job), 0));
  ASSERT_TRUE(ended(run(job, 3, "spread"), 0));
  EXPECT_EQ(score("accuracy"), 1);
  const ResultTable items = table("predictions");
  EXPECT_EQ(items.texts("item")[1], "test1");
  EXPECT_EQ(items.texts("predicted")[1], "sees");
  EXPECT_EQ(items.numbers("decision"), table("predictions", "spread").numbers("decision"));
  const ResultTable comparisons = table("comparisons");
  ASSERT_EQ(comparisons.rows(), 1U);
  EXPECT_EQ(comparisons.integers("wins")[0], std::ranges::count(items.numbers("error"), 1));
  EXPECT_EQ(comparisons.integers("losses")[0], 0);
  EXPECT_LT(comparisons.numbers("p")[0], 1e-6);
}

TEST_F(SentenceJobs, PredictAsLibsvmsToolsDoOnTheExportedKernel) {
  if (test::Process({"sh", "-c", "command -v svm-train"}).wait().status != 0)
    GTEST_SKIP() << "no svm-train";
  ASSERT_TRUE(ended(
      run(by_shared + "[learner]\npair_kernel = 'cross'\nsimilarities = ['kernel', 'ts']\n"), 0));
  EXPECT_GT(score("pearson"), 0.98);
  ASSERT_TRUE(ended(
      test::Process({"svm-train", "-s", "3", "-t", "4", exported("train"), at("model")}).wait(),
      0));
  ASSERT_TRUE(
      ended(test::Process({"svm-predict", exported("test"), at("model"), at("theirs")}).wait(), 0));
  const Texts theirs = csv_column("\n" + read_file(at("theirs")), 0);
  const Numbers ours = table("predictions").numbers("predicted");
  ASSERT_EQ(theirs.size(), ours.size());
  for (std::size_t i = 0; i < ours.size(); ++i) EXPECT_NEAR(ours[i], std::stod(theirs[i]), 1e-9);
}

TEST_F(SentenceJobs, AnExportedModelRepeatsTheJobsPredictionsWithoutItsFolder) {
  scratch.write("vectors.txt",
                "eats 1 0\nsees 0 1\nbuys 1 1\neatsx 2 1\ns1 1 2\ns2 2 2\ns3 0 3\ns4 1 3\no1 3 "
                "1\no2 3 2\no3 1 0\n");
  const std::string vectors = "[vectors]\nmethod = 'file'\npath = 'vectors.txt'\n";
  for (const std::string& learner :
       {vectors + "[kernel]\nkind = 'stk+1'\n[learner]\npair_kernel = 'rrtws'\n",
        std::string(
            "[kernel]\nlandmarks = 40\n[learner]\nmethod = 'linear'\npair_kernel = 'rr'\n")}) {
    ASSERT_TRUE(ended(run(by_verb + learner), 0));
    EXPECT_GT(score("accuracy"), 0.9);
    const ResultTable items = table("predictions");
    const std::string model = exported("learner");
    fs::remove_all(at("out"));
    const Finished predicted =
        test::syntagma({"predict", model, at("test.tsv"), "--command", parser_line()});
    ASSERT_TRUE(ended(predicted, 0));
    EXPECT_EQ(csv_column(predicted.out, 1), items.texts("predicted"));
    const Texts decisions = csv_column(predicted.out, 2);
    for (std::size_t i = 0; i < decisions.size(); ++i)
      EXPECT_NEAR(std::stod(decisions[i]), items.numbers("decision")[i], 1e-4);
  }
  EXPECT_TRUE(ended(test::syntagma({"predict", at("learner"), at("test.tsv")}), 2,
                    "does not name a parser"));
  EXPECT_TRUE(ended(test::syntagma({"predict", at("test.tsv"), at("test.tsv")}), 2, "not a model"));
}

TEST_F(SentenceJobs, FailedParsesAreFlatAndCountedAndDecisionsAreExplained) {
  scratch.write(
      "train.tsv",
      "text\tlabel\nwe love it\tgood\nI love that\tgood\nwe hate it\tbad\nI hate that\tbad\n");
  scratch.write("test.tsv", "text\tlabel\nyou love FAIL\tgood\nSKIP it\tbad\nyou hate us\tbad\n");
  ASSERT_TRUE(ended(run("test = 'test.tsv'\n"), 0, "flat trees: 2"));
  EXPECT_EQ(table("predictions").integers("covered"), (Integers{0, 0, 1}));
  EXPECT_EQ(table("predictions").texts("predicted")[0], "good");
  const auto explained =
      test::syntagma({"predict", exported("learner"), scratch.write("new.txt", "they hate cats\n"),
                      "--command", parser_line(), "--explain", "1"});
  EXPECT_TRUE(ended(explained, 0, "1,bad,-"));
  EXPECT_TRUE(ended(explained, 0, "(VB hate)"));
  const auto trees = scratch.write("new.txt", "(S (NP (PRP we)) (VP (VB hate) (PRP it)))\n");
  EXPECT_TRUE(ended(test::syntagma({"predict", at("learner"), trees}), 0, "1,bad,-"));
  EXPECT_TRUE(ended(test::syntagma({"predict", at("out"), trees}), 2, "--stage learner"));
  EXPECT_TRUE(ended(test::syntagma({"predict", at("learner"), trees, trees}), 2, "quote a glob"));
  scratch.write("test.tsv", "text\tlabel\nCRASH now\tgood\n");
  EXPECT_TRUE(ended(run("test = 'test.tsv'\n"), 1, "status 3:\nout of memory"));
}

TEST_F(SentenceJobs, TuningIsGroupedNestedAndBlindToTheTestSet) {
  const std::string tune =
      "[learner]\nfolds = 3\nnested = true\n[tune]\n'learner.pair_kernel' = ['ts', 'rr']\n";
  // The test labels are of another column, so choosing by them would not give these scores.
  scratch.write("test.tsv",
                "a\tb\tverb\tsource\ns1 eats o1\ts1 eats o1\tsees\t1\ns1 sees o1\tx y\tbuys\t1\n");
  ASSERT_TRUE(
      ended(run("test = 'test.tsv'\ncolumns = { label = 'verb', group = 'source' }\n" + tune), 0));
  EXPECT_EQ(table("tuning").integers("chosen"), (Integers{0, 1}));
  EXPECT_EQ(score("accuracy"), 0);
  EXPECT_EQ(score("cv_accuracy"), 1);
  EXPECT_EQ(score("nested_accuracy"), 1);
  // With each class as a group, no fold has seen the class that it is asked for.
  ASSERT_TRUE(ended(run("folds = 3\ncolumns = { label = 'verb', group = 'verb' "
                        "}\n[learner]\npair_kernel = 'rr'\n"),
                    0));
  EXPECT_EQ(score("accuracy"), 0);
  EXPECT_EQ(table("predictions").rows(), 60U);
}

TEST_F(SentenceJobs, TuningIsNeverIgnoredInSilence) {
  const std::string tune = "[tune]\n'kernel.lambda' = [0.1, 0.9]\n";
  const std::string plain =
      "task = 'similarity'\ntest = 'test.tsv'\ncolumns = { label = 'shared' }\n";
  EXPECT_TRUE(ended(run(plain + tune), 2, "no benchmark here trains one"));
  EXPECT_TRUE(ended(run(by_shared + "[[benchmark]]\nname = 'plain'\n" + plain + tune), 0,
                    "plain trains no learner"));
  EXPECT_TRUE(ended(run(by_shared + "[tune]\n'learner.folds' = [2, 3]\n"), 2, "cannot be tuned"));
}

TEST_F(SentenceJobs, ABlankGroupIsAGroup) {
  std::string records;
  for (int i = 0; i < 30; ++i) {
    records += fmt::format(R"({{"text": "s{0} v{1} o{0}", "label": "c{1}", "source": "{2}"}})", i,
                           i % 3, " xy"[i % 3]) +
               "\n";
  }
  scratch.write("train.tsv", records);
  ASSERT_TRUE(ended(run("folds = 3\ncolumns = { group = 'source' }\n"), 0));
  EXPECT_EQ(score("accuracy"), 0);  // no fold has seen the class that it is asked for
}

TEST_F(SentenceJobs, FidelityIsNeitherAveragedNorComparedWithTasks) {
  ASSERT_TRUE(
      ended(run(by_shared + "[[benchmark]]\nname = 'close'\ntask = 'fidelity'\ntest = 'test.tsv'\n"
                            "[kernel]\nkind = 'dtk'\n[sweep]\n'kernel.dimensions' = [16, 32]\n"),
            0));
  const ResultTable scores = table("scores"), comparisons = table("comparisons");
  EXPECT_EQ(std::ranges::count(scores.texts("benchmark"), "close"), 2);
  EXPECT_EQ(std::ranges::count(scores.texts("benchmark"), "mean"), 0);
  EXPECT_EQ(comparisons.texts("benchmark"), Texts{"toy"});
  EXPECT_EQ(table("approximations").integers("features"), (Integers{16, 32}));
}

TEST_F(SentenceJobs, SimilarityNeedsNoTrainingAndAnAbsentOptionalSetIsSkipped) {
  const std::string other =
      "[[benchmark]]\nname = 'plain'\ntask = 'similarity'\ntest = 'test.tsv'\ncolumns = { label = "
      "'shared' }\n"
      "[[benchmark]]\nname = 'SMT'\noptional = true\ntest = "
      "'STS.input.SMT.txt'\n[learner]\nsimilarities = 'ts'\n";
  ASSERT_TRUE(ended(run(by_shared + other), 0, "skipping SMT"));
  const ResultTable scores = table("scores");
  EXPECT_EQ(scores.texts("benchmark"), (Texts{"toy", "toy", "plain", "plain", "mean", "mean"}));
  EXPECT_NEAR(scores.numbers("value")[2], 1, 1e-12);
  EXPECT_DOUBLE_EQ(scores.numbers("value")[4],
                   (scores.numbers("value")[0] + scores.numbers("value")[2]) / 2);
}

TEST_F(SentenceJobs, ParseMakesShardsAndResumesWithinAFile) {
  const auto wiki = scratch.write(
      "wiki_00", "<doc id=\"1\" title=\"Dog\">\ndogs chase cats\n\ncats FAIL\n</doc>\n");
  const auto json =
      scratch.write("more.jsonl", "{\"text\": \"dogs chase cats\\nwe eat fish\\nyou eat rice\"}\n");
  Words command{"parse",   wiki, json,    "--command", parser_line(),
                "--batch", "2",  "--out", at("corpus")};
  ASSERT_TRUE(
      ended(test::syntagma(command, 2), 0, "3 shards, 5 sentences, 14 tokens; 1 without a parse"));
  const auto kept = at("corpus/00001-000000.conllu.zst"),
             lost = at("corpus/00001-000001.conllu.zst");
  const auto written = fs::last_write_time(kept);
  const std::string bytes = read_file(lost);
  fs::remove(lost);
  ASSERT_TRUE(ended(test::syntagma(command), 0, "3 shards, 5 sentences"));
  EXPECT_EQ(fs::last_write_time(kept), written);
  EXPECT_EQ(read_file(lost), bytes);
  EXPECT_TRUE(ended(test::syntagma({"triples", kept}), 0, "chase"));
  command[6] = "3";
  EXPECT_TRUE(ended(test::syntagma(command), 2, "shards of other"));
}

TEST_F(SentenceJobs, AnInstalledParsersVersionIsInTheKey) {
  fs::create_directories(at("parsers/spacy"));
  scratch.write("parsers/spacy/command", "sh\n" + at("parser.sh") + "\n");
  const auto with_parsers = [&](const Words& arguments) {
    Words command{"env", "SYNTAGMA_PARSERS=" + at("parsers")};
    std::ranges::copy(test::command_of(arguments), std::back_inserter(command));
    return test::Process(command).wait();
  };
  const auto job = scratch.write(
      "job.toml", "[parser]\nname = 'spacy'\n[[benchmark]]\ntrain = 'train.tsv'\n" + by_verb);
  for (const std::string version : {"1", "1", "2"}) {
    scratch.write("parser.sh", fmt::format("[ \"$1\" = --dependencies ] && shift\n"
                                           "[ \"$1\" = --version ] && exec echo {}\n"
                                           "echo >>\"{}\"; {} \"$1\" >\"$2\"\n",
                                           version, at("calls"), parser_line()));
    ASSERT_TRUE(ended(with_parsers({"run", job, "--out", at("out")}), 0));
    EXPECT_EQ(fs::file_size(at("calls")), version == "1" ? 2U : 4U);
  }
  Words parse{"parse", at("train.tsv"), "--out", at("corpus"), "--parser", "spacy"};
  EXPECT_TRUE(ended(with_parsers(parse), 0, "61 sentences"));
  parse.back() = "corenlp";
  EXPECT_TRUE(ended(with_parsers(parse), 2, "syntagma-install-parser corenlp"));
}

TEST_F(SentenceJobs, RealParsersFindTheTripleWhereTheyAreInstalled) {
  const char* folder = std::getenv("SYNTAGMA_PARSERS");
  if (folder == nullptr) GTEST_SKIP() << "SYNTAGMA_PARSERS is not set";
  const auto text =
      scratch.write("text", "The dogs (two pugs) slept. The farmer bought a horse.\n");
  for (const std::string name : {"spacy", "corenlp"}) {
    if (!fs::exists(fs::path(folder) / name / "command")) continue;
    ASSERT_TRUE(ended(test::syntagma({"parse", text, "--parser", name, "--out", at(name)}), 0,
                      "2 sentences, 14 tokens; 0 without"));
    EXPECT_TRUE(
        ended(test::syntagma({"triples", at(name + "/00000-000000.conllu.zst")}), 0, "buy"));
  }
}

/// Answers one request on the loopback interface, and runs `fetch` against itself alone.
Finished fetch_from_loopback(const std::string& status, const std::string& body,
                             const std::string& out) {
  const int server = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(server, generic, size) != 0 || listen(server, 1) != 0 ||
      getsockname(server, generic, &size) != 0) {
    throw std::runtime_error("cannot listen on loopback");
  }
  const std::jthread answer([&] {
    const int client = accept(server, nullptr, nullptr);
    if (client < 0) return;
    std::string request(4096, '\0');
    recv(client, request.data(), request.size(), 0);
    EXPECT_TRUE(request.starts_with("GET /wordsim/wordsim353.csv "));
    const auto reply =
        fmt::format("HTTP/1.0 {}\r\nContent-Length: {}\r\n\r\n{}", status, body.size(), body);
    send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
    close(client);
  });
  Words command{"env", "no_proxy=*"};
  const auto mirror = fmt::format("http://127.0.0.1:{}", ntohs(address.sin_port));
  std::ranges::copy(test::command_of({"fetch", "wordsim353", "--from", mirror, "--out", out}),
                    std::back_inserter(command));
  Finished finished = test::Process(command).wait();
  shutdown(server, SHUT_RDWR);
  close(server);
  return finished;
}

TEST(Fetch, KeepsOnlyAFileWithThePublishedChecksum) {
  const test::Scratch out;
  EXPECT_TRUE(ended(fetch_from_loopback("404 Not Found", "", out.path()), 1, "404"));
  EXPECT_TRUE(
      ended(fetch_from_loopback("200 OK", "abc", out.path()), 1, "SHA-256 is ba7816bf8f01cfea"));
  EXPECT_TRUE(fs::is_empty(out.path()));
  SKIP_WITHOUT_DATA();
  const std::string published = read_file(test::data_path("eval/wordsim/wordsim353.csv"));
  EXPECT_TRUE(ended(fetch_from_loopback("200 OK", published, out.path()), 0, "fetched"));
  EXPECT_EQ(read_file(out.path() / "wordsim/wordsim353.csv"), published);
  EXPECT_TRUE(ended(fetch_from_loopback("404 Not Found", "", out.path()), 0, "have"));
}

}  // namespace
}  // namespace syntagma
