#include "stages/corpus/triple_counts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "stages/corpus/corpus_sizes.hpp"
#include "stages/corpus/stored_corpus.hpp"
#include "syntagma/corpus/triple_listing.hpp"

namespace syntagma {
namespace {

Texts pattern_names() { return {"plain", "rich"}; }
const Key<std::string> kTriplePatterns{
    "triples.patterns",
    "plain",
    "\"rich\" adds passives, relative and participial clauses, shared subjects and conjuncts.",
    {.choices = pattern_names}};

}  // namespace

const Key<std::size_t> kTriplesPerVerb{"triples.per_verb", 600,
                                       "Each verb's most frequent triples are kept. 0 keeps all."};
const Key<std::size_t> kTripleMinCount{
    "triples.min_count", 2, "A triple must occur this often.", {.min = 1}};
const Key<std::size_t> kTripleMinNounCount{"triples.min_noun_count",
                                           100,
                                           "Its subject and its object must each occur this often.",
                                           {.min = 1}};

TripleLimits read_triple_limits(Planner& planner) {
  return {planner.get(kTriplePatterns) == "rich", planner.get(kTripleMinCount),
          planner.get(kTripleMinNounCount), planner.get(kTriplesPerVerb)};
}

std::vector<TripleOccurrence> load_occurrences(const Artifact& corpus, std::size_t partition,
                                               bool rich, TripleForm form) {
  if (form == TripleForm::transitive) return load_triple_occurrences(corpus, partition, rich);
  return load_stored_occurrences(corpus, partition, form == TripleForm::adjective,
                                 form == TripleForm::intransitive);
}

std::vector<Task> TripleCountStage::plan(std::size_t round) const {
  return round == 0 ? partition_tasks(corpus_.artifact()) : std::vector<Task>(shares());
}

void TripleCountStage::run(const Task& task, H5Writer& part) const {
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
                                     limits_.min_count, limits_.per_verb));
  part.set_integer("occurrences", occurrences);
}

Estimate TripleCountStage::estimate() const {
  const double tokens = corpus_.estimate().size;
  const double triples = tokens /
                         (limits_.form == TripleForm::adjective ? 40
                          : limits_.rich                        ? 50
                                                                : 100) /
                         static_cast<double>(limits_.min_count);
  return {.memory = vocabulary_bytes(tokens) + 4 * std::min(tokens, tokens_per_task(tokens)),
          .disk = 16 * triples,
          .seconds = tokens / 4e7,
          .size = triples,
          .tasks = tokens / tokens_per_task(tokens) / 4,
          .parts = 1 + std::floor(tokens / tokens_per_task(tokens) / 4)};
}

std::vector<CountedTriple> TripleCountStage::load() const {
  std::vector<CountedTriple> triples;
  for (std::size_t p = 0, parts = artifact().parts(1); p < parts; ++p) {
    read_counted_triples(artifact().part(p, 1), "triples", triples);
  }
  if (!triples.empty()) return triples;
  const std::int64_t occurrences = artifact().part(0, 1).integer("occurrences");
  if (limits_.form != TripleForm::transitive) {
    const bool adjectives = limits_.form == TripleForm::adjective;
    throw InputError(fmt::format("the corpus has {} {}, and none is frequent enough", occurrences,
                                 adjectives ? "adjectives that are the amod of a noun"
                                            : "verbs with a subject alone"),
                     "give a parsed corpus, or lower phrases.min_count or triples.min_noun_count");
  }
  if (occurrences == 0) {
    throw InputError("the corpus has no triple (" + describe_labels(corpus_.artifact()) + ")",
                     kNoTriplesRemedy);
  }
  throw InputError(fmt::format("none of the corpus's {} triples is frequent enough", occurrences),
                   fmt::format("lower triples.min_count ({}) or triples.min_noun_count ({})",
                               limits_.min_count, limits_.min_noun_count));
}

void TripleCountStage::count(const Task& task, H5Writer& part) const {
  const Artifact& corpus = corpus_.artifact();
  const auto counts = cached_on_rank(corpus, "counts", [&] { return load_word_counts(corpus); });
  std::vector<std::vector<CountedTriple>> by_share(shares());
  std::int64_t occurrences = 0;
  for (std::size_t p = task.args[0]; p < task.args[1]; ++p) {
    for (const TripleOccurrence& found : load_occurrences(corpus, p, limits_.rich, limits_.form)) {
      ++occurrences;
      const Triple& t = found.triple;
      if (std::min((*counts)[t.subject], (*counts)[t.object]) < limits_.min_noun_count) continue;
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

}  // namespace syntagma
