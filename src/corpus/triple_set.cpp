#include "syntagma/corpus/triple_set.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <tuple>

#include "syntagma/core/hash.hpp"

namespace syntagma {
namespace {

/// Cuts triples that are grouped by verb into one run for each verb.
template <class T>
std::vector<std::span<T>> runs_by_verb(std::span<T> triples) {
  std::vector<std::span<T>> runs;
  for (std::size_t begin = 0, end = 0; begin < triples.size(); begin = end) {
    while (end < triples.size() && triples[end].triple.verb == triples[begin].triple.verb) ++end;
    runs.push_back(triples.subspan(begin, end - begin));
  }
  return runs;
}

struct VerbRun {
  std::span<const CountedTriple> triples;
  WordId verb;
  std::size_t wanted_as = SIZE_MAX;
  std::uint64_t occurrences = 0;
};

}  // namespace

std::vector<std::string> TripleSet::keys(const Triple& triple) const {
  std::vector<std::string> keys;
  if (form != TripleForm::adjective) keys.emplace_back(words[triple.subject]);
  keys.emplace_back(words[triple.verb]);
  if (form != TripleForm::intransitive) keys.emplace_back(words[triple.object]);
  return keys;
}

std::string TripleSet::label(std::size_t row) const {
  return fmt::to_string(fmt::join(keys(rows[row].triple), " "));
}

StringIndex TripleSet::labels() const {
  StringIndex labels;
  for (std::size_t row = 0; row < rows.size(); ++row) labels.intern(label(row));
  return labels;
}

void sum_triples(std::vector<CountedTriple>& triples) {
  std::ranges::sort(triples, {}, [](const CountedTriple& t) {
    return std::pair(std::uint64_t{t.triple.verb} << 32 | t.triple.subject, t.triple.object);
  });
  std::size_t size = 0;
  for (const CountedTriple& next : triples) {
    if (size > 0 && triples[size - 1].triple == next.triple) {
      triples[size - 1].count += next.count;
    } else {
      triples[size++] = next;
    }
  }
  triples.resize(size);
}

std::vector<CountedTriple> best_triples(std::vector<CountedTriple> summed,
                                        const Vocabulary& vocabulary, std::size_t min_count,
                                        std::size_t per_verb) {
  const auto rarer = [&](const Triple& t) {
    return std::min(vocabulary.counts[t.subject], vocabulary.counts[t.object]);
  };
  const auto spelling = [&](const Triple& t) {
    return std::pair(vocabulary.words[t.subject], vocabulary.words[t.object]);
  };
  const auto better = [&](const CountedTriple& a, const CountedTriple& b) {
    if (a.count != b.count) return a.count > b.count;
    if (rarer(a.triple) != rarer(b.triple)) return rarer(a.triple) > rarer(b.triple);
    return spelling(a.triple) < spelling(b.triple);
  };
  std::erase_if(summed, [&](const CountedTriple& t) { return t.count < min_count; });
  std::vector<CountedTriple> best;
  for (std::span<CountedTriple> run : runs_by_verb(std::span(summed))) {
    if (per_verb > 0 && per_verb < run.size()) {
      std::nth_element(run.data(), &run[per_verb], run.data() + run.size(), better);
      run = run.first(per_verb);
    }
    std::ranges::sort(run, better);
    best.insert(best.end(), run.begin(), run.end());
  }
  return best;
}

TripleSet choose_verbs(std::span<const CountedTriple> triples, const Vocabulary& vocabulary,
                       std::span<const std::string> wanted, std::size_t verbs) {
  const StringIndex wanted_index(wanted);
  TripleSet set;
  std::vector<VerbRun> runs;
  for (const std::span<const CountedTriple> run : runs_by_verb(triples)) {
    VerbRun& entry = runs.emplace_back(VerbRun{run, run[0].triple.verb});
    for (const CountedTriple& t : run) entry.occurrences += t.count;
    if (const auto place = wanted_index.find(vocabulary.words[entry.verb])) {
      entry.wanted_as = *place;
      ++set.wanted_verbs;
    }
  }
  std::ranges::sort(
      runs, {}, [](const VerbRun& r) { return std::tuple(r.wanted_as, ~r.occurrences, r.verb); });
  if (verbs > 0) runs.resize(std::clamp<std::size_t>(verbs, set.wanted_verbs, runs.size()));

  std::vector<WordId> own_ids(vocabulary.size(), UINT32_MAX);
  const auto own_id = [&](WordId word) {
    if (own_ids[word] == UINT32_MAX) {
      own_ids[word] = set.words.intern(vocabulary.words[word]);
      set.corpus_ids.push_back(word);
    }
    return own_ids[word];
  };
  for (const VerbRun& run : runs) own_id(run.verb);
  for (const VerbRun& run : runs) {
    for (const auto& [t, count] : run.triples) {
      set.rows.push_back({{own_id(t.subject), own_id(t.verb), own_id(t.object)}, count});
    }
    set.starts.push_back(static_cast<std::uint32_t>(set.rows.size()));
  }
  return set;
}

TripleLookup::TripleLookup(const TripleSet& set) : slots_(std::bit_ceil(2 * set.rows.size() + 1)) {
  for (std::uint32_t row = 0; row < set.rows.size(); ++row) {
    const Triple& own = set.rows[row].triple;
    const Triple triple{set.corpus_ids[own.subject], set.corpus_ids[own.verb],
                        set.corpus_ids[own.object]};
    slots_[slot_of(triple)] = {triple, row};
  }
}

std::size_t TripleLookup::slot_of(const Triple& triple) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t i =
      mix(mix(std::uint64_t{triple.subject} << 32 | triple.object) + triple.verb) & mask;
  while (slots_[i].row != UINT32_MAX && slots_[i].triple != triple) i = (i + 1) & mask;
  return i;
}

std::optional<std::uint32_t> TripleLookup::find(const Triple& triple) const {
  const std::uint32_t row = slots_[slot_of(triple)].row;
  return row == UINT32_MAX ? std::nullopt : std::optional(row);
}

}  // namespace syntagma
