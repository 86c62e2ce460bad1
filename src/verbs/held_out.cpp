#include "verbs/held_out.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "syntagma/core/hash.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kMostHeldOut = 100;
constexpr std::size_t kMostSubstitutions = 1000;

struct Substitution {
  Triple triple;
  WordId right = 0, wrong = 0;  ///< verbs
};

std::vector<Substitution> find_substitutions(const TripleSet& triples,
                                             std::span<const std::uint32_t> held_out) {
  using Nouns = std::pair<WordId, WordId>;
  std::map<Nouns, std::vector<WordId>> verbs_of;
  for (const std::uint32_t row : held_out) {
    const auto [s, v, o] = triples.rows[row].triple;
    if (s != o) verbs_of[{s, o}].push_back(v);
  }
  std::erase_if(verbs_of, [](const auto& entry) { return entry.second.size() < 2; });
  std::set<std::pair<Nouns, WordId>> attested;
  for (const CountedTriple& row : triples.rows) {
    const auto [s, v, o] = row.triple;
    if (verbs_of.contains({s, o})) attested.insert({{s, o}, v});
  }

  std::map<WordId, std::vector<Substitution>> by_verb;
  for (const auto& [nouns, verbs] : verbs_of) {
    for (std::size_t i = 0; i < verbs.size(); ++i) {
      by_verb[verbs[i]].push_back(
          {{nouns.first, verbs[i], nouns.second}, verbs[(i + 1) % verbs.size()]});
    }
  }
  // Two uses of a verb swap their substitutes, so a model that ignores the nouns passes one test of
  // the two, however alike it finds the verbs.
  Random random(0, "substitutions");
  std::vector<std::pair<Substitution, Substitution>> swaps;
  for (auto& [verb, uses] : by_verb) {
    random.shuffle(uses);
    for (std::size_t i = 0; i + 1 < uses.size(); i += 2) {
      uses[i].wrong = uses[i + 1].right;
      uses[i + 1].wrong = uses[i].right;
      const auto fair = [&](const Substitution& use) {
        return !attested.contains({{use.triple.subject, use.triple.object}, use.wrong});
      };
      if (fair(uses[i]) && fair(uses[i + 1])) swaps.emplace_back(uses[i], uses[i + 1]);
    }
  }
  random.shuffle(swaps);
  swaps.resize(std::min(swaps.size(), kMostSubstitutions / 2));
  std::vector<Substitution> tests;
  for (const auto& [first, second] : swaps) tests.insert(tests.end(), {first, second});
  return tests;
}

}  // namespace

VerbRows hold_out(const TripleSet& triples, std::uint32_t verb, double share) {
  std::vector<std::uint32_t> rows(triples.rows_of(verb).size());
  std::iota(rows.begin(), rows.end(), triples.starts[verb]);
  const auto count =
      std::min(kMostHeldOut, static_cast<std::size_t>(share * static_cast<double>(rows.size())));
  if (count == 0) return {std::move(rows), {}};

  std::vector<std::pair<std::uint64_t, std::uint32_t>> hashed;
  for (const std::uint32_t row : rows) {
    const Triple& triple = triples.rows[row].triple;
    hashed.emplace_back(
        hash_bytes(triples.words[triple.object], hash_bytes(triples.words[triple.subject])), row);
  }
  std::vector<std::pair<std::uint64_t, std::uint32_t>> lowest(count);
  std::ranges::partial_sort_copy(hashed, lowest);
  VerbRows split;
  for (const auto& row : hashed) {
    (row <= lowest.back() ? split.held_out : split.training).push_back(row.second);
  }
  return split;
}

std::span<const float> TripleTargets::find(std::uint32_t row) const {
  const auto found = std::ranges::lower_bound(rows, row);
  if (found == rows.end() || *found != row) return {};
  return vectors.row(static_cast<std::size_t>(found - rows.begin()));
}

VerbExamples verb_examples(const TripleSet& triples, std::span<const std::uint32_t> rows,
                           const Space& words, const TripleTargets* targets, double count_power) {
  VerbExamples examples;
  std::vector<float> observed;
  for (const bool fitted : {true, false}) {
    for (const std::uint32_t row : rows) {
      const auto target = targets != nullptr ? targets->find(row) : std::span<const float>();
      if (target.empty() == fitted || (fitted && dot(target, target) == 0)) continue;
      const auto& [triple, count] = triples.rows[row];
      const auto subject = words.labels.find(triples.words[triple.subject]);
      const auto object = words.labels.find(triples.words[triple.object]);
      if (!subject || !object) continue;
      examples.subjects.push_back(*subject);
      examples.objects.push_back(*object);
      examples.weights.push_back(static_cast<float>(std::pow(count, count_power)));
      observed.insert(observed.end(), target.begin(), target.end());
    }
  }
  const std::size_t size = examples.weights.size();
  const double sum = std::accumulate(examples.weights.begin(), examples.weights.end(), 0.0);
  for (float& w : examples.weights) w = static_cast<float>(w * static_cast<double>(size) / sum);
  if (observed.empty()) return examples;
  const std::size_t width = targets->vectors.cols(), fitted = observed.size() / width;
  examples.targets = {fitted, width, std::move(observed)};
  return examples;
}

Verb background_verb(const TripleSet& triples, const Space& words, double count_power) {
  constexpr std::size_t kSample = 2000;
  const std::size_t all = triples.rows.size();
  std::vector<std::uint32_t> rows(std::min(all, kSample));
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i] = static_cast<std::uint32_t>(i * all / rows.size());
  VerbExamples sample = verb_examples(triples, rows, words, nullptr, count_power);
  const Matrix weights(sample.weights.size(), 1, sample.weights);
  return {std::move(sample.subjects), std::move(sample.objects), {{"weights", weights}}};
}

ComposedTriples compose_triples(const Composer& composer, const TripleSet& triples,
                                const TripleTargets& targets, std::span<const std::uint32_t> rows) {
  std::vector<Phrase> phrases;
  std::vector<float> observed;
  for (const std::uint32_t row : rows) {
    const auto target = targets.find(row);
    if (dot(target, target) == 0) continue;
    phrases.push_back(triples.keys(triples.rows[row].triple));
    observed.insert(observed.end(), target.begin(), target.end());
  }
  Matrix composed(phrases.size(), targets.vectors.cols());
  std::size_t i = 0;
  for (const ComposedPhrase& phrase : composer.compose(phrases)) {
    std::ranges::copy(phrase.vector, composed.row(i++).begin());
  }
  return {std::move(composed), Matrix(phrases.size(), targets.vectors.cols(), std::move(observed))};
}

std::vector<Phrase> substitution_phrases(const TripleSet& triples,
                                         std::span<const std::uint32_t> held_out) {
  std::vector<Phrase> phrases;
  for (const auto& [triple, right, wrong] : find_substitutions(triples, held_out)) {
    for (const WordId verb : {triple.verb, right, triple.verb, wrong}) {
      phrases.push_back(triples.keys({triple.subject, verb, triple.object}));
    }
  }
  return phrases;
}

SubstitutionTests test_substitutions(const Composer& composer, const TripleSet& triples,
                                     std::span<const std::uint32_t> held_out) {
  const auto similarities = composer.compare(substitution_phrases(triples, held_out)).similarities;
  SubstitutionTests tests;
  for (std::size_t i = 0; i < similarities.size(); i += 2) {
    const auto right = similarities[i], wrong = similarities[i + 1];
    if (right && wrong) ++tests.covered;
    tests.passed.push_back(!right || !wrong || *right == *wrong ? 0.5 : *right > *wrong ? 1 : 0);
  }
  return tests;
}

}  // namespace syntagma
