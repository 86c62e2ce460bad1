#include "pipeline/stages/verb_data.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "syntagma/core/linalg.hpp"
#include "syntagma/core/random.hpp"

namespace syntagma {
namespace {

constexpr std::size_t kMostHeldOut = 100;
constexpr std::size_t kPanelSize = 200;

bool has_context(const Space& targets, std::uint32_t row) {
  return dot(targets.vectors.row(row), targets.vectors.row(row)) > 0;
}

/// Those of some triples that can be composed, beside their vectors in the corpus.
struct ComposedTriples {
  std::vector<std::uint32_t> rows;
  Matrix composed, observed;
};

ComposedTriples compose_triples(const Composer& composer, const TripleSet& triples,
                                const Space& targets, std::span<const std::uint32_t> rows) {
  std::vector<Phrase> phrases;
  for (const std::uint32_t row : rows) {
    const auto [s, v, o] = triples.rows[row].triple;
    phrases.push_back({std::string(triples.words[s]), std::string(triples.words[v]),
                       std::string(triples.words[o])});
  }
  const std::vector<ComposedPhrase> all = composer.compose(phrases);
  std::vector<std::uint32_t> kept;
  std::vector<float> composed, observed;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (all[i].vector.empty()) continue;
    kept.push_back(rows[i]);
    composed.insert(composed.end(), all[i].vector.begin(), all[i].vector.end());
    const auto target = targets.vectors.row(rows[i]);
    observed.insert(observed.end(), target.begin(), target.end());
  }
  const std::size_t count = kept.size(), width = count == 0 ? 0 : composed.size() / count;
  return {std::move(kept), Matrix(count, width, std::move(composed)),
          Matrix(count, targets.dimensions(), std::move(observed))};
}

}  // namespace

VerbRows hold_out(const TripleSet& triples, std::uint32_t verb, double share) {
  std::vector<std::uint32_t> rows(triples.rows_of(verb).size());
  std::iota(rows.begin(), rows.end(), triples.starts[verb]);
  const auto count =
      std::min(kMostHeldOut, static_cast<std::size_t>(share * static_cast<double>(rows.size())));
  if (count == 0) return {std::move(rows), {}};

  std::vector<std::pair<std::uint64_t, std::uint32_t>> lots;
  for (const std::uint32_t row : rows) lots.emplace_back(hash_bytes(triples.label(row)), row);
  std::vector<std::pair<std::uint64_t, std::uint32_t>> drawn(count);
  std::ranges::partial_sort_copy(lots, drawn);
  VerbRows split;
  for (const auto& lot : lots) {
    (lot <= drawn.back() ? split.held_out : split.training).push_back(lot.second);
  }
  return split;
}

VerbExamples verb_examples(const TripleSet& triples, std::span<const std::uint32_t> rows,
                           const Space& words, const Space* targets, double count_power) {
  VerbExamples examples;
  std::vector<float> observed;
  for (const std::uint32_t row : rows) {
    const auto& [triple, count] = triples.rows[row];
    const auto subject = words.labels.find(triples.words[triple.subject]);
    const auto object = words.labels.find(triples.words[triple.object]);
    if (!subject || !object || (targets != nullptr && !has_context(*targets, row))) continue;
    examples.subjects.push_back(*subject);
    examples.objects.push_back(*object);
    examples.weights.push_back(static_cast<float>(std::pow(count, count_power)));
    if (targets != nullptr) {
      const auto target = targets->vectors.row(row);
      observed.insert(observed.end(), target.begin(), target.end());
    }
  }
  const std::size_t size = examples.weights.size();
  const double sum = std::accumulate(examples.weights.begin(), examples.weights.end(), 0.0);
  for (float& w : examples.weights) w = static_cast<float>(w * static_cast<double>(size) / sum);
  if (targets != nullptr) examples.targets = {size, targets->dimensions(), std::move(observed)};
  return examples;
}

std::vector<PhraseScore> score_held_out(const Composer& composer, const TripleSet& triples,
                                        const Space& targets, std::uint32_t verbs, double share,
                                        std::uint64_t seed) {
  std::vector<std::vector<std::uint32_t>> by_verb;
  std::vector<std::uint32_t> drawn;
  for (std::uint32_t verb = 0; verb < verbs; ++verb) {
    auto& rows = by_verb.emplace_back(hold_out(triples, verb, share).held_out);
    std::erase_if(rows, [&](std::uint32_t row) { return !has_context(targets, row); });
    drawn.insert(drawn.end(), rows.begin(), rows.end());
  }
  Random(0, "held-out-panel").shuffle(drawn);
  drawn.resize(std::min(drawn.size(), kPanelSize));
  ComposedTriples panel = compose_triples(composer, triples, targets, drawn);

  const bool same_space = composer.join.shares().size() == 1 && composer.join.all(kFitsTargets);
  HeldOutScores held_out(std::move(panel.composed), std::move(panel.observed), same_space);
  for (const auto& rows : by_verb) {
    ComposedTriples tested;
    if (!panel.rows.empty()) tested = compose_triples(composer, triples, targets, rows);
    for (std::size_t i = tested.rows.size(); i < rows.size(); ++i) held_out.add_uncovered();
    if (tested.rows.empty()) continue;
    std::vector<std::ptrdiff_t> places;
    for (const std::uint32_t row : tested.rows) {
      const auto at = std::ranges::find(panel.rows, row);
      places.push_back(at == panel.rows.end() ? -1 : at - panel.rows.begin());
    }
    held_out.add(std::move(tested.composed), std::move(tested.observed), places);
  }
  return held_out.scores(seed);
}

}  // namespace syntagma
