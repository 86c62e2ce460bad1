#include <fmt/core.h>

#include <set>

#include "stages/verbs/ratings.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/stages/vectors/vectors.hpp"
#include "syntagma/stages/verbs/verb_experiment.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {
namespace {

const Key<std::string> kVerbsModel{
    "verbs.model", "cp",
    "cp, full, add, multiply or another model of docs/verbs.md; or a weighted join, as in "
    "\"2 selectional + exemplar\"."};
const Key<double> kVerbsMix{"verbs.mix",
                            0,
                            "Share of the similarity that comes from `add` in place of the model.",
                            {.min = 0, .max = 1}};

NamedPhrases read_named_phrases(Planner& planner, const Benchmark& benchmark) {
  const std::string& task = planner.get(benchmark, kBenchmarkTask);
  if (!task.empty() && task != "similarity") {
    throw InputError(benchmark.where, fmt::format("verb models have no task \"{}\"", task),
                     "remove `task`, or add a [kernel] section to compare sentences");
  }
  const Sources& test = planner.files(benchmark, kBenchmarkTest);
  if (test.files.size() != 1) {
    throw InputError(benchmark.where,
                     fmt::format("a phrase benchmark is one file, not {}", test.files.size()),
                     "give each file its own [[benchmark]], with test = \"FILE\"");
  }
  const PhraseFileOptions options{
      planner.get(benchmark, kBenchmarkFormat),
      planner.get(benchmark, kBenchmarkColumns),
      {planner.get(benchmark, kBenchmarkEncoding), planner.get(kLanguage) == "en"}};
  const std::uint64_t inputs =
      hash_bytes(fmt::format("{}\n{}\n{}\n{}", options.format, to_toml(Value(options.columns)),
                             options.text.encoding, options.text.english),
                 test.digest());
  return {planner.get(benchmark, kBenchmarkName), planner.once("phrase-benchmark", inputs, [&] {
            return read_phrase_benchmark(test.files.front().path, options);
          })};
}

/// The keys of the benchmarks' words, and of the verbs of their phrases. Their digests are of the
/// keys alone, so that a corrected rating trains nothing again.
struct BenchmarkWords {
  Shared<Texts> words, verbs;
};

Shared<Texts> share_keys(const std::set<std::string>& keys) {
  std::uint64_t digest = 0;
  for (const std::string& key : keys) digest = hash_bytes(key, digest);
  return {std::make_shared<const Texts>(keys.begin(), keys.end()), digest};
}

BenchmarkWords words_of_benchmarks(std::span<const NamedPhrases> benchmarks) {
  std::set<std::string> words, verbs;
  const auto add = [&](const Phrase& phrase) {
    for (const std::string& key : phrase) {
      const char tag = split_key(key).tag;
      if (tag == 'v' && phrase.size() > 1) verbs.insert(key);
      if (tag != '\0') words.insert(key);
      for (const char any : std::string_view(tag == '\0' ? "nvjr" : "")) {
        words.insert(word_key(key, any));
      }
    }
  };
  for (const NamedPhrases& benchmark : benchmarks) {
    for (const RatedPair& item : benchmark.pairs->items) {
      add(item.a);
      add(item.b);
    }
  }
  return {share_keys(words), share_keys(verbs)};
}

Join read_join(Planner& planner) {
  const Join join(planner.get(kVerbsModel), planner.where(kVerbsModel));
  return join.text() == "add" ? join : join.mixed_with_addition(planner.get(kVerbsMix));
}

}  // namespace

void plan_verb_experiment(Planner& planner) {
  const Job& job = planner.job();
  if (!job.tune.axes.empty()) {
    throw InputError(job.tune.axes.front().front().front()->where,
                     "[tune] cross-validates a learner, and a verb job has none",
                     "use [sweep], with verbs.held_out to choose among its runs");
  }
  std::vector<NamedPhrases> benchmarks;
  std::uint64_t inputs = 0;
  for (const Benchmark& benchmark : job.benchmarks) {
    benchmarks.push_back(read_named_phrases(planner, benchmark));
    inputs = combine(inputs, benchmarks.back().pairs.digest());
    planner.report_once(planner.stage<RatingStage>(benchmarks.back()));
  }
  const auto wanted =
      planner.once("phrase-words", inputs, [&] { return words_of_benchmarks(benchmarks); });

  // Without a verb in sight, a job is about word vectors, and their sums.
  const bool has_verbs =
      job.has_section("verbs") || planner.is_set(kVerbsModel) || !wanted->verbs->empty();
  const Join join = has_verbs ? read_join(planner) : Join("add");
  const bool has_triples = job.has_section("triples") ||
                           !trained_models(join, read_compose_settings(planner, join)).empty() ||
                           (has_verbs && planner.get(kVerbsHeldOut) > 0);
  const Stage* triples = has_triples ? &plan_triples(planner, wanted->verbs) : nullptr;
  const Stage& words = plan_word_space(planner, {wanted->words, triples});
  planner.report(plan_phrase_scores(planner, join, benchmarks, words, triples));
}

}  // namespace syntagma
