#include "syntagma/datasets/phrase_scores.hpp"

#include <algorithm>
#include <set>

#include "syntagma/core/linalg.hpp"
#include "syntagma/learn/ranking.hpp"

namespace syntagma {
namespace {

void score_phrase_group(const PhraseBenchmark& benchmark, const std::string& group,
                        std::span<const std::optional<double>> similarities, std::uint64_t seed,
                        std::vector<PhraseScore>& scores) {
  const auto member = [&](std::size_t i) {
    return group.empty() || benchmark.items[i].group == group;
  };
  std::vector<double> predicted, gold, ratings;
  std::vector<std::uint32_t> place(benchmark.items.size()), rated;
  std::size_t covered_items = 0, covered_ratings = 0;
  for (std::size_t i = 0; i < benchmark.items.size(); ++i) {
    if (!member(i)) continue;
    place[i] = static_cast<std::uint32_t>(predicted.size());
    predicted.push_back(similarities[i].value_or(0));
    gold.push_back(benchmark.items[i].gold);
    if (similarities[i]) ++covered_items;
  }
  for (std::size_t k = 0; k < benchmark.rated.size(); ++k) {
    const std::uint32_t i = benchmark.rated[k];
    if (!member(i)) continue;
    rated.push_back(place[i]);
    ratings.push_back(benchmark.ratings[k]);
    if (similarities[i]) ++covered_ratings;
  }
  scores.push_back(
      {group, "spearman", bootstrap_spearman(predicted, gold, seed), gold.size(), covered_items});
  scores.push_back({group, "spearman_ratings",
                    bootstrap_spearman_ratings(predicted, rated, ratings, seed), ratings.size(),
                    covered_ratings});
}

PhraseScore score_ranked_phrases(const PhraseBenchmark& benchmark,
                                 std::span<const std::optional<double>> similarities,
                                 std::uint64_t seed) {
  Targets gold;
  std::vector<double> scores;
  std::size_t covered = 0;
  for (std::size_t i = 0; i < similarities.size(); ++i) {
    gold.values.push_back(benchmark.items[i].gold);
    gold.groups.push_back(benchmark.items[i].group);
    scores.push_back(similarities[i].value_or(0));
    if (similarities[i]) ++covered;
  }
  std::vector<GroupRanking> terms = rank_groups(gold, scores);
  // So that the interval does not depend on the order of the file.
  std::ranges::sort(terms, {},
                    [&](const GroupRanking& term) { return gold.groups[term.members[0]]; });
  std::vector<double> precisions;
  for (const GroupRanking& term : terms) precisions.push_back(term.average_precision);
  return {"", "map", bootstrap_mean(precisions, seed), similarities.size(), covered};
}

}  // namespace

std::vector<PhraseScore> score_phrases(const PhraseBenchmark& benchmark,
                                       std::span<const std::optional<double>> similarities,
                                       std::uint64_t seed) {
  if (similarities.size() != benchmark.items.size()) {
    throw std::logic_error("the similarities are not those of the benchmark's items");
  }
  if (benchmark.ranked) return {score_ranked_phrases(benchmark, similarities, seed)};
  std::set<std::string> groups{""};
  for (const RatedPair& item : benchmark.items) groups.insert(item.group);
  std::vector<PhraseScore> scores;
  for (const std::string& group : groups) {
    score_phrase_group(benchmark, group, similarities, seed, scores);
  }
  return scores;
}

std::vector<PhraseScore> score_composed(Matrix composed, Matrix observed, std::uint64_t seed) {
  constexpr std::size_t kRivals = 200;
  const std::size_t n = observed.rows();
  std::vector<double> cosines, errors, reciprocals;
  std::size_t covered = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const auto c = composed.row(i), t = observed.row(i);
    errors.push_back(dot(c, c) - 2 * dot(c, t) + dot(t, t));
    cosines.push_back(cosine(c, t));
    if (dot(c, c) > 0) ++covered;
  }
  normalize_rows(composed);
  normalize_rows(observed);
  const std::size_t count = std::min(n, kRivals);
  for (std::size_t i = 0; i < n; ++i) {
    const double own = dot(composed.row(i), observed.row(i));
    double rank = 1;
    for (std::size_t r = 0; r < count; ++r) {
      const std::size_t rival = r * n / count;
      if (rival != i && dot(composed.row(i), observed.row(rival)) >= own) rank += 1;
    }
    reciprocals.push_back(1 / rank);
  }
  return {{"", "cosine", bootstrap_mean(cosines, seed), n, covered, cosines},
          {"", "reciprocal_rank", bootstrap_mean(reciprocals, seed), n, covered, reciprocals},
          {"", "squared_error", bootstrap_mean(errors, seed), n, covered, errors}};
}

}  // namespace syntagma
