#include "syntagma/verbs/composer.hpp"

#include <algorithm>

#include "syntagma/core/linalg.hpp"

namespace syntagma {

std::optional<double> phrase_similarity(const ComposedPhrase& a, const ComposedPhrase& b) {
  if (a.vector.empty() || b.vector.empty() || a.wordwise != b.wordwise) return std::nullopt;
  const bool same = a.plausibility == b.plausibility && a.vector == b.vector;
  return cosine(a.vector, b.vector) * (same ? 1 : a.plausibility * b.plausibility);
}

std::string trained_models(const Join& join, const ComposeSettings& settings) {
  if (settings.plausibility == 0) return join.trained_models();
  return Join(join.text() + " + exemplar").trained_models();
}

std::optional<std::uint32_t> find_word(const Space& words, std::string_view key) {
  if (const auto row = words.labels.find(key)) return row;
  if (key.size() > 3 && key.substr(key.size() - 3, 2) == "::") {
    return words.labels.find(key.substr(0, key.size() - 3));
  }
  // Rows are in order of frequency, so this is the word's commonest part of speech.
  std::optional<std::uint32_t> first;
  for (const char* tag : {"::n", "::v", "::j", "::r"}) {
    const auto row = words.labels.find(std::string(key) + tag);
    if (row && (!first || *row < *first)) first = row;
  }
  return first;
}

std::vector<ComposedPhrase> Composer::compose_trees(std::span<const PhraseTree> phrases) const {
  ComposedRows rows = compose_rows(phrases);
  std::vector<ComposedPhrase> composed(phrases.size());
  for (auto& [phrase, key] : rows.missing) composed[phrase].missing.push_back(std::move(key));
  for (std::size_t p = 0; p < phrases.size(); ++p) {
    composed[p].wordwise = rows.wordwise[p];
    composed[p].plausibility = rows.plausibility[p];
    if (rows.covered[p] == Coverage::none) continue;
    const auto own = rows.wordwise[p] ? rows.vectors.row(p).subspan(rows.first_wordwise_column)
                                      : rows.vectors.row(p).first(rows.first_wordwise_column);
    composed[p].vector.assign(own.begin(), own.end());
  }
  return composed;
}

std::vector<ComposedPhrase> Composer::compose(std::span<const Phrase> phrases) const {
  return compose_trees(std::vector<PhraseTree>(phrases.begin(), phrases.end()));
}

PairSimilarities Composer::compare(std::span<const Phrase> phrases) const {
  // Large batches look a verb up fewer times, but a phrase may have N² numbers: the first few show.
  constexpr std::size_t kFirstPairs = 8, kMostPairs = 4096, kMostNumbers = std::size_t{1} << 23;
  PairSimilarities compared;
  for (std::size_t pairs = kFirstPairs, width = 0; !phrases.empty();) {
    const auto composed = compose(phrases.first(std::min(2 * pairs, phrases.size())));
    phrases = phrases.subspan(composed.size());
    for (std::size_t p = 0; p < composed.size(); ++p) {
      compared.missing.insert(composed[p].missing.begin(), composed[p].missing.end());
      if (p % 2 == 1)
        compared.similarities.push_back(phrase_similarity(composed[p - 1], composed[p]));
      if (!composed[p].wordwise || !join.any(kOuter))
        width = std::max(width, composed[p].vector.size());
    }
    pairs = std::clamp(width == 0 ? 2 * pairs : kMostNumbers / width, kFirstPairs, kMostPairs);
  }
  return compared;
}

}  // namespace syntagma
