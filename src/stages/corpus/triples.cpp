#include "syntagma/stages/corpus/triples.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "stages/corpus/stored_corpus.hpp"
#include "syntagma/corpus/triple_listing.hpp"
#include "syntagma/corpus/word.hpp"

namespace syntagma {
namespace {

const Key<std::size_t> kTripleVerbs{
    "triples.verbs", 345,
    "How many verbs: the benchmarks' first, then those with the most triples. 0 takes all."};
const Key<std::size_t> kTriplesPerVerb{"triples.per_verb", 600,
                                       "Each verb's most frequent triples are kept. 0 keeps all."};
const Key<std::size_t> kTripleMinCount{
    "triples.min_count", 2, "A triple must occur this often.", {.min = 1}};
const Key<std::size_t> kTripleMinNounCount{"triples.min_noun_count",
                                           100,
                                           "Its subject and its object must each occur this often.",
                                           {.min = 1}};
const Key<std::string> kTriplePatterns{
    "triples.patterns",
    "plain",
    "\"rich\" adds passives, relative and participial clauses, shared subjects and conjuncts.",
    {.choices = [] {
      return Texts{"plain", "rich"};
    }}};

/// Each verb's best triples. The first round counts stretches of the corpus, and the second adds
/// those counts up, for one share of the verbs in each task.
class TripleCountStage : public Stage {
 public:
  static constexpr std::string_view kName = "triple-counts";
  static constexpr int kVersion = 1;

  TripleCountStage(Planner& planner, const Stage& corpus)
      : corpus_(corpus),
        rich_(planner.get(kTriplePatterns) == "rich"),
        min_count_(planner.get(kTripleMinCount)),
        min_noun_count_(planner.get(kTripleMinNounCount)),
        per_verb_(planner.get(kTriplesPerVerb)) {}

  bool rich() const { return rich_; }

  std::size_t rounds() const override { return 2; }
  Lifetime lifetime(std::size_t round) const override {
    return round == 0 ? Lifetime::stage : Lifetime::artifact;
  }

  std::vector<Task> plan(std::size_t round) const override {
    return round == 0 ? partition_tasks(corpus_.artifact()) : std::vector<Task>(shares());
  }

  void run(const Task& task, H5Writer& part) const override {
    if (task.round == 0) return count(task, part);
    std::vector<CountedTriple> triples;
    std::int64_t occurrences = 0;
    for (std::size_t p = 0, parts = artifact().parts(0); p < parts; ++p) {
      const H5Reader counted = artifact().part(p, 0);
      const auto range = counted.read<std::uint64_t>("shares", task.index, 2);
      read_counted_triples(counted, "triples", triples, range[0], range[1]);
      occurrences += counted.integer("occurrences");
    }
    sum_triples(triples);
    write_counted_triples(part, "triples",
                          best_triples(std::move(triples), *load_vocabulary(corpus_.artifact()),
                                       min_count_, per_verb_));
    part.set_integer("occurrences", occurrences);
  }

  Estimate estimate() const override {
    const Estimate corpus = corpus_.estimate();
    const double triples = corpus.size / (rich_ ? 50 : 100) / static_cast<double>(min_count_);
    return {corpus.memory, 16 * triples, corpus.size / 4e7, {}, triples};
  }

  /// Those of all verbs. Throws InputError if there are none.
  std::vector<CountedTriple> load() const {
    std::vector<CountedTriple> triples;
    for (std::size_t p = 0, parts = artifact().parts(1); p < parts; ++p) {
      read_counted_triples(artifact().part(p, 1), "triples", triples);
    }
    if (!triples.empty()) return triples;
    const std::int64_t occurrences = artifact().part(0, 1).integer("occurrences");
    if (occurrences == 0) {
      throw InputError("the corpus has no triple (" + describe_labels(corpus_.artifact()) + ")",
                       kNoTriplesRemedy);
    }
    throw InputError(fmt::format("none of the corpus's {} triples is frequent enough", occurrences),
                     fmt::format("lower triples.min_count ({}) or triples.min_noun_count ({})",
                                 min_count_, min_noun_count_));
  }

 private:
  std::size_t shares() const { return 1 + partition_tasks(corpus_.artifact()).size() / 4; }

  void count(const Task& task, H5Writer& part) const {
    const Artifact& corpus = corpus_.artifact();
    const auto counts = cached_on_rank(corpus, "counts", [&] { return load_word_counts(corpus); });
    std::vector<std::vector<CountedTriple>> by_share(shares());
    std::int64_t occurrences = 0;
    for (std::size_t p = task.args[0]; p < task.args[1]; ++p) {
      for (const TripleOccurrence& found : load_triple_occurrences(corpus, p, rich_)) {
        ++occurrences;
        const Triple& t = found.triple;
        if (std::min((*counts)[t.subject], (*counts)[t.object]) < min_noun_count_) continue;
        by_share[t.verb % by_share.size()].push_back({t, 1});
      }
    }
    std::vector<CountedTriple> triples;
    std::vector<std::uint64_t> starts{0};
    for (std::vector<CountedTriple>& share : by_share) {
      sum_triples(share);
      triples.insert(triples.end(), share.begin(), share.end());
      starts.push_back(triples.size());
    }
    write_counted_triples(part, "triples", triples);
    part.write("shares", starts);
    part.set_integer("occurrences", occurrences);
  }

  const Stage& corpus_;
  bool rich_;
  std::size_t min_count_, min_noun_count_, per_verb_;
};

class TripleChoiceStage : public Stage {
 public:
  static constexpr std::string_view kName = "triples";
  static constexpr int kVersion = 1;

  TripleChoiceStage(Planner& planner, const Shared<Texts>& wanted)
      : corpus_(plan_corpus(planner)),
        counts_(planner.stage<TripleCountStage>(corpus_)),
        wanted_(wanted),
        verbs_(planner.get(kTripleVerbs)),
        per_verb_(planner.get(kTriplesPerVerb)) {}

  void finish(H5Writer& result) const override {
    const Texts wanted = wanted_.value ? *wanted_ : Texts();
    const TripleSet set =
        choose_verbs(counts_.load(), *load_vocabulary(corpus_.artifact()), wanted, verbs_);
    std::string absent;
    for (const std::string& verb : wanted) {
      if (!set.words.find(verb)) absent += fmt::format(" {}", split_key(verb).lemma);
    }
    if (!absent.empty()) warn({}, "these verbs of the benchmarks have no triple:" + absent);
    write_keys(result, "words", set.words);
    result.write("corpus_ids", set.corpus_ids);
    write_counted_triples(result, "triples", set.rows);
    result.write("starts", set.starts);
    result.set_integer("wanted_verbs", set.wanted_verbs);
    result.set_integer("rich", counts_.rich() ? 1 : 0);
  }

  Estimate estimate() const override {
    const Estimate all = counts_.estimate();
    const double most = static_cast<double>(verbs_) * static_cast<double>(per_verb_);
    const double rows = most > 0 ? std::min(most, all.size) : all.size;
    return {all.memory + 32 * rows, 16 * rows, 0.2, std::string(kTriplesPerVerb.name), rows};
  }

 private:
  const Stage& corpus_;
  const TripleCountStage& counts_;
  Shared<Texts> wanted_;
  std::size_t verbs_, per_verb_;
};

}  // namespace

const Stage& plan_triples(Planner& planner, const Shared<Texts>& wanted) {
  return planner.stage<TripleChoiceStage>(wanted);
}

std::shared_ptr<const TripleSet> load_triples(const Artifact& triples) {
  return cached_on_rank(triples, "set", [&] {
    const H5Reader file = triples.result();
    TripleSet set{read_keys(file, "words"), file.read<WordId>("corpus_ids")};
    read_counted_triples(file, "triples", set.rows);
    set.starts = file.read<std::uint32_t>("starts");
    set.wanted_verbs = static_cast<std::uint32_t>(file.integer("wanted_verbs"));
    return set;
  });
}

std::vector<ChosenOccurrence> load_chosen_occurrences(const Artifact& triples,
                                                      const Artifact& corpus,
                                                      std::size_t partition) {
  const auto lookup =
      cached_on_rank(triples, "rows", [&] { return TripleLookup(*load_triples(triples)); });
  const bool rich = triples.result().integer("rich") != 0;
  std::vector<ChosenOccurrence> chosen;
  for (const TripleOccurrence& found : load_triple_occurrences(corpus, partition, rich)) {
    const std::optional<std::uint32_t> row = lookup->find(found.triple);
    if (row) chosen.push_back({*row, found.sentence, found.verb_position});
  }
  return chosen;
}

}  // namespace syntagma
