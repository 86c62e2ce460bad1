// Every stage's estimate of its memory, against its peak when it runs alone in a new process.
#include <cxxabi.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmath>
#include <cstring>
#include <map>
#include <set>

#include "stages/collections/search_index.hpp"
#include "stages/verbs/composed.hpp"
#include "support/memory.hpp"
#include "support/program.hpp"
#include "syntagma/core/files.hpp"
#include "syntagma/core/random.hpp"
#include "syntagma/engine/execute.hpp"
#include "syntagma/engine/job_plan.hpp"
#include "syntagma/experiments/experiments.hpp"
#include "syntagma/formats/word_vectors.hpp"
#include "syntagma/model_files/verbs.hpp"
#include "syntagma/stages/collections/distances.hpp"
#include "syntagma/stages/collections/diversity.hpp"
#include "syntagma/stages/kernels/gram.hpp"
#include "syntagma/stages/parsing/sentences.hpp"
#include "syntagma/stages/parsing/shards.hpp"

namespace syntagma::test {
namespace {

/// An estimate is right within a factor of two, give or take buffers of this many megabytes.
constexpr double kSlack = 5;

/// These hold no more than their benchmark, which is in memory from the planning on.
const std::set<std::string> kSmallStages{
    "RatingStage",    "ExampleStage",    "SimilarityScoreStage", "EncoderSpaceStage",
    "MeanScoreStage", "TunedScoreStage", "FidelityStage"};

/// Writes sentences whose words follow Zipf's law, as their text and as CoNLL-U.
class ZipfText {
 public:
  std::string sentence(std::string& parse) {
    struct Slot {
      char letter;
      double words;
      const char* tags_and_link;
    };
    constexpr int kObject = 5;
    static constexpr Slot kSlots[] = {
        {'d', 8, "DET\tDT\t_\t3\tdet"},      {'j', 3e4, "ADJ\tJJ\t_\t3\tamod"},
        {'n', 1e5, "NOUN\tNN\t_\t4\tnsubj"}, {'v', 2e3, "VERB\tVB\t_\t0\troot"},
        {'d', 8, "DET\tDT\t_\t6\tdet"},      {'n', 1e5, "NOUN\tNN\t_\t4\tobj"},
        {'p', 20, "ADP\tIN\t_\t9\tcase"},    {'d', 8, "DET\tDT\t_\t9\tdet"},
        {'n', 1e5, "NOUN\tNN\t_\t4\tobl"},   {'c', 3, "CCONJ\tCC\t_\t13\tcc"},
        {'p', 20, "ADP\tIN\t_\t13\tcase"},   {'d', 8, "DET\tDT\t_\t13\tdet"},
        {'n', 1e5, "NOUN\tNN\t_\t9\tconj"},  {'c', 3, "PART\tRP\t_\t4\tprt"}};
    std::string text;
    char line[128], word[16];
    int id = 0;
    const bool transitive = random_.below(4) == 0;  // as many triples as real text has
    for (Slot slot : kSlots) {
      if (id == kObject && !transitive) slot.tags_and_link = "NOUN\tNN\t_\t4\tobl";
      std::snprintf(word, sizeof word, "%cword%d", slot.letter,
                    static_cast<int>(std::pow(slot.words, random_.uniform())));
      std::snprintf(line, sizeof line, "%d\t%s\t%s\t%s\t_\t_\n", ++id, word, word,
                    slot.tags_and_link);
      parse += line;
      text.append(id > 1 ? " " : "").append(word);
    }
    parse += '\n';
    return text;
  }

 private:
  Random random_{1, "zipf"};
};

class Estimates : public ::testing::Test {
 protected:
  void write_corpus(const std::string& name, int sentences) {
    std::string parses;
    while (sentences-- > 0) zipf.sentence(parses);
    scratch.write(name, parses);
  }

  /// NAME.tsv, and its parses in NAME.conllu.
  void write_benchmark(const std::string& name, int examples, bool pairs) {
    std::string table = pairs ? "a\tb\tscore\n" : "text\tlabel\n", parses;
    for (int i = 0; i < examples; ++i) {
      for (int text = 0; text < (pairs ? 2 : 1); ++text)
        table += zipf.sentence(parses += "# newdoc\n") + "\t";
      table += pairs ? fmt::format("{}\n", i % 50 / 10.0) : fmt::format("class{}\n", i % 2);
    }
    scratch.write(name + ".tsv", table);
    scratch.write(name + ".conllu", parses);
  }

  static std::string benchmark(const std::string& train, const std::string& test) {
    std::string keys = "\n[[benchmark]]\n";
    if (!train.empty())
      keys += fmt::format("train = '{0}.tsv'\ntrain_parses = '{0}.conllu'\n", train);
    return keys + fmt::format("test = '{0}.tsv'\ntest_parses = '{0}.conllu'\n", test);
  }

  /// Training from a list, with given targets and an encoder's; and then a model as a file.
  void measure_phrase_sources() {
    constexpr int kNouns = 2500, kTriples = 5000;
    std::string triples, pairs;
    Space targets{.vectors = random_matrix(2 * kTriples, 384, 1)};
    for (int i = 0; i < 6 * kTriples; ++i) {
      const int row = i % kTriples;
      const std::string triple =
          fmt::format("nword{} vword{} nword{}", row % kNouns, row % 19, row / 7);
      triples += triple + " 1\n";
      if (i < kTriples) pairs += triple + (i % 2 == 0 ? "\t" : fmt::format("\t{}\n", i));
      targets.labels.intern(triple);
      targets.labels.intern(fmt::format("jword{} nword{}", 1 + row % 5, 1 + row / 5));
    }
    scratch.write("triples.txt", triples);
    scratch.write("rated.txt", pairs);
    write_word_vectors(scratch.path() / "targets.bin", targets, VectorFormat::word2vec_binary);
    const auto words = std::make_shared<Space>(Space{.vectors = random_matrix(kNouns * 4, 384, 1)});
    for (int w = 0; w < 4 * kNouns; ++w)
      words->labels.intern(w < 40 ? fmt::format("{}word{}", "vj"[w / 20], w % 20)
                                  : fmt::format("nword{}", w - 40));
    write_word_vectors(scratch.path() / "words.bin", *words, VectorFormat::word2vec_binary);
    const std::string listed =
        "triples = {path = 'triples.txt', min_noun_count = 1}\nbenchmark.test = 'rated.txt'\n"
        "corpus.files = 'large.conllu'\nverbs.rank = 1\n"
        "phrases = {adjectives = 'low-rank', words = 5, per_word = 1000, penalty = 1}\n";
    measure(listed +
            fmt::format("encoder.command = ['python3', '{}', '384']\nverbs.model = 'cp + encoder'",
                        source_path("tests/support/stand_in_encoder.py").native()));
    measure(listed + "vectors = {method = 'file', path = 'words.bin', targets = 'targets.bin'}");

    const std::filesystem::path model = scratch.path() / "model.h5";
    write_h5(model, [&](H5Writer& file) {
      write_phrase_model(file, {.composer = {.words = words, .join = Join("add")}}, {});
    });
    measure("verbs.path = 'model.h5'\nbenchmark.test = 'rated.txt'");
    measure({}, [&](Planner& planner) {
      plan_composed(planner, {.open = [model] { return open_phrase_model(model, {}).composer; },
                              .model_bytes = static_cast<double>(file_size(model)),
                              .width = 384,
                              .input = {scratch.path() / "triples.txt"}});
    });
  }

  void measure(const std::string& job) {
    SCOPED_TRACE(job);
    JobPlan plan(read_job(scratch.write("job.toml", job)), scratch.path() / "out");
    plan_runs(plan, plan_experiment);
    measure(plan.graph);
  }

  void measure(const Settings& settings, const std::function<void(Planner&)>& plan) {
    Graph graph(scratch.path() / "out");
    const Job job{.settings = settings};
    Planner planner(graph, job, settings);
    plan(planner);
    measure(graph);
  }

  void measure_collections() {
    write_corpus("many.conllu", 12'000);
    const TreeFiles many{{scratch.path() / "many.conllu"}}, few{{scratch.path() / "few.conllu"}};
    const FileCollection texts{"texts", {scratch.path() / "texts.conllu"}};
    const auto index = scratch.path() / "index.h5";
    write_corpus("tile.conllu", 750);
    measure({}, [&](Planner& planner) {
      plan_diversity(planner, {{"many", many.paths}}, {}, {});
      plan_diversity(planner, {texts}, {}, {{.kind = "tk", .dimensions = 256}});
      const Stage& trees = plan_tree_files(planner, texts.files, {});
      plan_similar_pairs(planner, plan_kernel(planner, nullptr, nullptr), trees, 10, 0);
      const Stage& tile = plan_tree_files(planner, {scratch.path() / "tile.conllu"},
                                          {.projection = Projection::dependency});
      plan_distances(planner, tile, tile, {});
      planner.stage<FeatureBlocksStage>(many, HashedKernel{{"wl"}}, true);
    });
    measure({}, [&](Planner& planner) {
      const auto& blocks = planner.stage<FeatureBlocksStage>(many, HashedKernel{{"wl"}}, true);
      save_search_index(index, blocks, many, {"wl"}, 1);
      plan_index_search(planner, index, plan_trees_with_texts(planner, few), 10, 10);
    });
  }

  void measure(const Graph& graph) {
    for (std::uint32_t i = 0; i < graph.nodes().size(); ++i) {
      const Stage& stage = *graph.nodes()[i].stage;
      if (stage.artifact().manifest()) continue;
      const double peak = peak_alone(graph, i), estimate = stage.estimate().memory / 1e6;
      const std::string name = class_name(stage);
      fmt::print("{:24} {:6.1f} MB, estimated {:6.1f}\n", name, peak, estimate);
      EXPECT_LT(peak, 2 * estimate + kSlack) << name;
      EXPECT_LT(estimate, 2 * peak + kSlack) << name;
      largest[name] = std::max(largest[name], peak);
    }
  }

  double peak_alone(const Graph& graph, std::uint32_t stage) const {
    std::fflush(stdout);
    const pid_t child = ::fork();
    if (child == 0) {
      const bool quiet = std::freopen((scratch.path() / "log").c_str(), "w", stderr) != nullptr;
      const Failure failure = Failure::of([&] {
        const double peak =
            peak_megabytes([&] { execute(World(), graph, {.targets = std::vector{stage}}); });
        scratch.write("peak", std::to_string(peak));
      });
      std::fflush(stderr);
      ::_exit(quiet ? failure.status : 1);
    }
    int status = 0;
    ::waitpid(child, &status, 0);
    if (status != 0 || !graph.nodes()[stage].stage->artifact().manifest())
      throw std::runtime_error("a stage failed: " + read_file(scratch.path() / "log"));
    return std::stod(read_file(scratch.path() / "peak"));
  }

  static std::string class_name(const Stage& stage) {
    const std::unique_ptr<char, decltype(&std::free)> whole(
        abi::__cxa_demangle(typeid(stage).name(), nullptr, nullptr, nullptr), std::free);
    return std::strrchr(whole.get(), ':') + 1;
  }

  /// The classes in the source that have a kName.
  static std::set<std::string> stage_classes() {
    std::set<std::string> names;
    for (const auto& file : std::filesystem::recursive_directory_iterator(source_path("src"))) {
      const std::string text = file.is_regular_file() ? read_file(file.path()) : "";
      for (std::size_t at = 0; (at = text.find("view kName = ", at + 1)) != std::string::npos;) {
        const std::size_t name = text.rfind("\nclass ", at) + 7;
        names.insert(text.substr(name, text.find(' ', name) - name));
      }
    }
    return names;
  }

  Scratch scratch;
  ZipfText zipf;
  std::map<std::string, double> largest;
};

TEST_F(Estimates, AreWithinAFactorOfTwoOfEveryStagesPeak) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "a sanitizer changes what memory is used";
#endif
  write_corpus("large.conllu", 140'000);
  scratch.write("phrases.txt",
                "participant verb subject object landmark input hilo\n"
                "p1 vword1 nword1 nword2 vword2 7 HIGH\np1 vword2 nword3 nword1 vword3 1 LOW\n"
                "p1 vword3 nword2 nword9999 vword1 3 LOW\n");
  const std::string corpus = "corpus.files = 'large.conllu'\n";
  const std::string verbs =
      corpus +
      "benchmark.test = 'phrases.txt'\nverbs.train = 'benchmarks'\n"
      "triples = {min_count = 1, min_noun_count = 20, verbs = 0, per_verb = 1500}\n";
  const std::string counts = "vectors.contexts = 2000\nvectors.dimensions = 128\n";
  const std::string paragraphs =
      "vectors.epochs = 1\nvectors.window = 1\nvectors.hierarchical = false\nvectors.negative = "
      "1\n";
  measure(verbs + counts + "sweep.'verbs.model' = ['cp', 'full', 'relational']");
  measure(verbs + counts + "verbs.held_out = 0.1\ntune.'verbs.model' = ['add', 'verb']");
  measure(verbs + counts + "verbs.model = 'full'\nverbs.solver = 'adadelta'\nverbs.epochs = 1");
  measure(verbs + counts + paragraphs + "vectors.method = 'pv'\nverbs.model = 'plf'");
  const std::string matrices = "phrases = {per_word = 1000, penalty = 1, ";
  measure(verbs + counts + paragraphs + "vectors.join = 'pv'\nverbs.model = 'add'\n" + matrices +
          "words = 12, adjectives = 'full'}");
  measure(verbs + counts + matrices + "words = 40, intransitives = 'full'}");

  write_benchmark("few", 300, false);
  write_benchmark("texts", 2000, false);
  write_benchmark("pairs", 2000, true);
  Space vectors{.vectors = random_matrix(10'000, 600, 1)};
  for (int w = 0; w < 10'000; ++w) vectors.labels.intern(fmt::format("nword{}", w));
  write_word_vectors(scratch.path() / "vectors.bin", vectors, VectorFormat::word2vec_binary);
  const std::string file = "vectors = {method = 'file', path = 'vectors.bin'}\n";
  measure("tune.'learner.c' = [0.01, 0.1]\nlearner.folds = 2\n" + benchmark("texts", "texts"));
  for (const auto& entry : std::filesystem::directory_iterator(scratch.path() / "out/artifacts")) {
    if (entry.path().filename().native().starts_with("learner-"))
      test::syntagma({"export", entry.path(), "-o", scratch.path() / "model.h5"});
  }
  measure(benchmark("", "texts") + "model = 'model.h5'");
  measure("kernel.landmarks = 800\nlearner = {method = 'linear', c = 0.01}\n" +
          benchmark("texts", "few"));
  measure(corpus + counts +
          "kernel = {kind = 'dstk0', dimensions = 256}\nlearner.c = 0.01\n"
          "sweep.'learner.method' = ['svm', 'linear']" +
          benchmark("few", "few"));
  measure(file + "kernel.kind = 'stk0'\nlearner.similarities = ['kernel', 'tws']\n" +
          benchmark("", "pairs") + benchmark("", "pairs") + "name = 'again'");
  measure(corpus + counts + "learner.similarities = ['tws']\n" + benchmark("", "pairs"));
  measure(file + "term.x = {kind = 'rbf', features = ['a']}\ntune.'learner.c' = [0.01]\n" +
          benchmark("texts", "few") + "dev = 'few.tsv'\ndev_parses = 'few.conllu'");
  measure("kernel.view = 'shared'\n" + benchmark("", "pairs"));
  measure("kernel.kind = 'dtk'\n" + benchmark("", "pairs") + "task = 'fidelity'");

  measure(fmt::format("encoder.command = ['python3', '{}', '384']\nkernel.kind = 'stk0'\n",
                      source_path("tests/support/stand_in_encoder.py").native()) +
          benchmark("few", "few"));

  measure_phrase_sources();

  const std::string parser = source_path("tests/support/stand_in_parser.awk");
  measure(
      fmt::format("parser.command = ['awk', '-f', '{}']\nbenchmark.test = 'pairs.tsv'\n"
                  "learner.similarities = ['ts']",
                  parser));
  std::string raw, unused;
  for (int line = 0; line < 30'000; ++line) raw += zipf.sentence(unused) + "\n";
  Settings settings;
  settings.set(kParserCommand, Texts{"awk", "-f", parser});
  settings.set(kParserBatch, std::size_t{30'000});
  settings.set(kKernelKind, std::string("dtk"));
  measure(settings, [&](Planner& planner) {
    plan_shards(planner, {scratch.write("raw.txt", raw)}, {}, scratch.path());
    const Stage& trees = plan_tree_files(planner, {scratch.path() / "pairs.conllu"}, {});
    plan_given_vectors(planner, scratch.path() / "vectors.bin", {&trees});
    const Stage& kernel = plan_kernel(planner, nullptr, nullptr);
    plan_features(planner, kernel, trees);
    plan_gram(planner, kernel, trees, trees);
  });

  measure_collections();

  for (const std::string& name : stage_classes()) {
    EXPECT_TRUE(largest.contains(name)) << name << " is not measured";
    EXPECT_TRUE(largest[name] > kSlack || kSmallStages.contains(name))
        << name << " needs more data";
  }
}

}  // namespace
}  // namespace syntagma::test
