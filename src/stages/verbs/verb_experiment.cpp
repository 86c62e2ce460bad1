#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "stages/corpus/pairs.hpp"
#include "stages/verbs/phrase_scores.hpp"
#include "stages/verbs/ratings.hpp"
#include "stages/verbs/tuning.hpp"
#include "stages/verbs/word_matrices.hpp"
#include "syntagma/core/named_rows.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/stages/vectors/vectors.hpp"
#include "syntagma/stages/verbs/verb_experiment.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {
namespace {

NamedPhrases read_named_phrases(Planner& planner, const Benchmark& benchmark) {
  const std::string& task = planner.get(benchmark, kBenchmarkTask);
  if (!task.empty() && task != "similarity" && task != "ranking") {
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

/// The keys of the benchmarks' words, and of the verbs and adjectives of their phrases. Their
/// digests are of the keys alone, so that a corrected rating trains nothing again.
struct BenchmarkWords {
  Shared<Texts> words, verbs, adjectives, intransitives;
  bool has_relative_clauses;
};

Shared<Texts> share_keys(const std::set<std::string>& keys) {
  std::uint64_t digest = 0;
  for (const std::string& key : keys) digest = hash_bytes(key, digest);
  return {std::make_shared<const Texts>(keys.begin(), keys.end()), digest};
}

struct BenchmarkWordSets {
  std::set<std::string> words, verbs, adjectives, intransitives;
  bool has_relative_clauses = false;

  void add(const PhraseNode& node, bool alone) {
    using enum PhraseRole;
    const char tag = split_key(node.key).tag;
    if (tag != '\0') words.insert(node.key);
    for (const char any : std::string_view(tag == '\0' && !node.key.empty() ? "nvjr" : ""))
      words.insert(word_key(node.key, any));
    if (tag == 'v' && !alone) verbs.insert(node.key);
    if (tag == 'j' && !alone) adjectives.insert(node.key);
    if (node.is_clause && node.role != object_gap &&
        std::ranges::count(node.dependents, object, &PhraseNode::role) == 0) {
      intransitives.insert(node.key);
    }
    for (const PhraseNode& dependent : node.dependents) {
      has_relative_clauses |= dependent.role == subject_gap || dependent.role == object_gap;
      add(dependent, false);
    }
  }
};

BenchmarkWords words_of_benchmarks(std::span<const NamedPhrases> benchmarks) {
  BenchmarkWordSets sets;
  for (const NamedPhrases& benchmark : benchmarks) {
    for (const RatedPair& item : benchmark.pairs->items) {
      for (const Phrase* phrase : {&item.a, &item.b})
        sets.add(PhraseTree(*phrase).root, phrase->size() == 1);
    }
  }
  return {share_keys(sets.words), share_keys(sets.verbs), share_keys(sets.adjectives),
          share_keys(sets.intransitives), sets.has_relative_clauses};
}

Join read_join(Planner& planner) {
  const Join join(planner.get(kVerbsModel), planner.where(kVerbsModel));
  return join.text() == "add" ? join : join.mixed_with_addition(planner.get(kVerbsMix));
}

ModelStages plan_model(Planner& planner, const Join& join, const BenchmarkWords& wanted,
                       bool has_triples) {
  const Stage* triples = has_triples ? &plan_triples(planner, wanted.verbs) : nullptr;
  WantedWords rows{wanted.words, triples};
  std::vector<PairSource> sources;
  const auto add_pairs = [&](TripleForm form, const Shared<Texts>& first) {
    if (!wants_matrices(planner, form)) return;
    rows.pairs.push_back(&plan_pairs(planner, form, first));
    sources.push_back({*rows.pairs.back(), form, triples});
  };
  if (!join.all(kMultiplies) && !join.all(kEncodes))
    add_pairs(TripleForm::adjective, wanted.adjectives);
  if (join.any(kFitsTargets)) add_pairs(TripleForm::intransitive, wanted.intransitives);

  ModelStages model{plan_word_space(planner, rows), triples};
  for (const PairSource& source : sources) {
    const Stage& targets = plan_pair_space(planner, source);
    model.matrices.push_back(
        {&source.pairs, &targets,
         &plan_word_matrices(planner, source.form, model.words, source.pairs, targets)});
  }
  return model;
}

ScoredVerbModel plan_scored_model(Planner& planner, const std::vector<NamedPhrases>& benchmarks) {
  const Job& job = planner.job();
  if (planner.is_set(kVerbsPath)) return {&plan_stored_model_scores(planner, benchmarks)};
  std::uint64_t inputs = 0;
  for (const NamedPhrases& benchmark : benchmarks)
    inputs = combine(inputs, benchmark.pairs.digest());
  const auto wanted =
      planner.once("phrase-words", inputs, [&] { return words_of_benchmarks(benchmarks); });

  // Without a verb in sight, a job is about word vectors, and their sums.
  const bool has_verbs =
      job.has_section("verbs") || planner.is_set(kVerbsModel) || !wanted->verbs->empty();
  const Join join = has_verbs ? read_join(planner) : Join("add");
  const ComposeSettings settings = read_compose_settings(planner, join);
  const bool expects_nouns = wanted->has_relative_clauses && settings.relative > 0 &&
                             !join.all(kEncodes) && has_source_of_triples(planner);
  const bool has_triples = job.has_section("triples") || !trained_models(join, settings).empty() ||
                           (has_verbs && planner.get(kVerbsHeldOut) > 0) || expects_nouns;
  if (has_triples && !chooses_for_benchmarks(planner) && trains_benchmark_verbs_only(planner)) {
    throw InputError(planner.where(kVerbsModel),
                     "verbs.train = \"benchmarks\" needs triples.for_benchmarks",
                     "remove one of the two");
  }
  ScoredVerbModel model{&plan_phrase_scores(planner, join, benchmarks,
                                            plan_model(planner, join, *wanted, has_triples))};
  if (has_verbs && keeps_pretrained_words(planner))
    model.all_words = &plan_word_space(planner, {.use = SpaceUse::model});
  return model;
}

}  // namespace

void plan_verb_experiment(Planner& planner) {
  std::vector<NamedPhrases> benchmarks;
  for (const Benchmark& benchmark : planner.job().benchmarks) {
    benchmarks.push_back(read_named_phrases(planner, benchmark));
    if (!benchmarks.back().pairs->ranked)
      planner.report_once(planner.stage<RatingStage>(benchmarks.back()));
  }
  const auto plan = [&] { return plan_scored_model(planner, benchmarks); };
  planner.report(planner.job().candidates.empty()
                     ? *plan().scores
                     : plan_tuned_verbs(planner, names_of(benchmarks), plan));
}

}  // namespace syntagma
