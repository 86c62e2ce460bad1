#include "syntagma/eval/phrase_scores.hpp"

#include <cmath>
#include <set>

#include "syntagma/core/linalg.hpp"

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

}  // namespace

std::vector<PhraseScore> score_phrases(const PhraseBenchmark& benchmark,
                                       std::span<const std::optional<double>> similarities,
                                       std::uint64_t seed) {
  if (similarities.size() != benchmark.items.size()) {
    throw std::logic_error("the similarities are not those of the benchmark's items");
  }
  std::set<std::string> groups{""};
  for (const RatedPair& item : benchmark.items) groups.insert(item.group);
  std::vector<PhraseScore> scores;
  for (const std::string& group : groups) {
    score_phrase_group(benchmark, group, similarities, seed, scores);
  }
  return scores;
}

HeldOutScores::HeldOutScores(Matrix composed_panel, Matrix observed_panel, bool same_space)
    : composed_panel_(std::move(composed_panel)),
      observed_panel_(std::move(observed_panel)),
      same_space_(same_space) {
  normalize_rows(composed_panel_);
  normalize_rows(observed_panel_);
}

void HeldOutScores::add(Matrix composed, Matrix observed, std::span<const std::ptrdiff_t> places) {
  for (std::size_t i = 0; same_space_ && i < composed.rows(); ++i) {
    const auto c = composed.row(i), t = observed.row(i);
    squared_errors_.push_back(dot(c, c) - 2 * dot(c, t) + dot(t, t));
  }
  normalize_rows(composed);
  normalize_rows(observed);
  const Matrix among_composed = multiply(composed, composed_panel_, Transpose::right);
  const Matrix among_observed = multiply(observed, observed_panel_, Transpose::right);
  const Matrix across =
      same_space_ ? multiply(composed, observed_panel_, Transpose::right) : Matrix();
  for (std::size_t i = 0; i < composed.rows(); ++i) {
    const double own = same_space_ ? dot(composed.row(i), observed.row(i)) : 0;
    std::vector<double> x, y;
    double rank = 1;
    for (std::size_t p = 0; p < observed_panel_.rows(); ++p) {
      if (static_cast<std::ptrdiff_t>(p) == places[i]) continue;
      x.push_back(among_composed(i, p));
      y.push_back(among_observed(i, p));
      if (same_space_ && across(i, p) >= own) rank += 1;
    }
    // A phrase that is equally like all the others has told nothing.
    const double agreement = spearman(x, y);
    neighbours_.push_back(std::isnan(agreement) ? 0 : agreement);
    cosines_.push_back(own);
    reciprocal_ranks_.push_back(1 / rank);
    ++covered_;
  }
}

void HeldOutScores::add_uncovered() {
  for (auto* values : {&neighbours_, &cosines_, &reciprocal_ranks_}) values->push_back(0);
}

std::vector<PhraseScore> HeldOutScores::scores(std::uint64_t seed) const {
  const auto score = [&](const char* metric, const std::vector<double>& values, bool defined) {
    const std::span<const double> used = defined ? values : std::span<const double>();
    return PhraseScore{"", metric, bootstrap_mean(used, seed), neighbours_.size(), covered_};
  };
  return {score("cosine", cosines_, same_space_),
          score("reciprocal_rank", reciprocal_ranks_, same_space_ && observed_panel_.rows() > 1),
          score("neighbour_spearman", neighbours_, observed_panel_.rows() > 2),
          score("squared_error", squared_errors_, same_space_)};
}

}  // namespace syntagma
