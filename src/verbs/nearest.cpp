#include "syntagma/verbs/nearest.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/corpus/word.hpp"

namespace syntagma {
namespace {

/// A phrase's vector may have N² numbers, so candidates are composed this many at a time.
constexpr std::size_t kComposedAtOnce = 1024;

struct RankedRow {
  std::uint32_t row;
  double score;
};

/// Keeps the best `count`, best first; of equals, the earlier row.
void keep_best_rows(std::vector<RankedRow>& rows, std::size_t count) {
  const auto end = rows.begin() + static_cast<std::ptrdiff_t>(std::min(count, rows.size()));
  std::partial_sort(rows.begin(), end, rows.end(), [](const RankedRow& a, const RankedRow& b) {
    return a.score != b.score ? a.score > b.score : a.row < b.row;
  });
  rows.erase(end, rows.end());
}

Phrase::const_iterator verb_of(const Phrase& phrase) {
  return std::ranges::find(phrase, 'v', [](const std::string& key) { return split_key(key).tag; });
}

/// The cosine of each of `keys` with the word `key`; 0 where either has no vector.
std::vector<double> cosines_with(const std::string& key, const StringIndex& keys,
                                 const Space& words) {
  std::vector<double> cosines(keys.size());
  const auto target = find_word(words, key);
  for (std::uint32_t k = 0; target && k < keys.size(); ++k) {
    if (const auto row = find_word(words, keys[k])) {
      cosines[k] = cosine(words.vectors.row(*target), words.vectors.row(*row));
    }
  }
  return cosines;
}

/// Tags count in the spelling only if the user typed one.
std::string suggest_word(std::string_view key, const Space& words) {
  std::vector<std::string> choices = words.labels.strings();
  if (split_key(key).tag == '\0') {
    for (std::string& choice : choices) choice.resize(split_key(choice).lemma.size());
  }
  return suggest(key, choices);
}

InputError in_different_spaces(const Join& join) {
  return {fmt::format("the model '{}' puts phrases with a verb in another space than words",
                      join.text()),
          "compare such a phrase with another, or use a model such as add"};
}

ComposedPhrase compose_or_refuse(const Composer& composer, const Phrase& phrase) {
  ComposedPhrase composed = std::move(composer.compose({&phrase, 1}).front());
  if (composed.missing.empty()) return composed;
  const std::string& key = composed.missing.front();
  if (find_word(*composer.words, key)) {
    throw InputError(fmt::format("the verb '{}' was not trained", key),
                     "raise triples.verbs (0 takes every verb), with verbs.train = \"all\"");
  }
  throw InputError(fmt::format("'{}' has no vector", key),
                   "words are lemmas; " + suggest_word(key, *composer.words));
}

/// The triples whose subject, verb and object are most like the phrase's.
std::vector<Phrase> shortlist(const Phrase& phrase, std::size_t candidates, const Space& words,
                              const TripleSet& triples, const StringIndex* trained) {
  const StringIndex& keys = triples.words;
  const auto verb = verb_of(phrase);
  const auto subjects = cosines_with(verb == phrase.begin() ? "" : verb[-1], keys, words);
  const auto verbs = cosines_with(*verb, keys, words);
  const auto objects = cosines_with(verb + 1 == phrase.end() ? "" : phrase.back(), keys, words);

  std::vector<RankedRow> rows;
  for (std::uint32_t v = 0; v < triples.verbs(); ++v) {
    if (trained != nullptr && !trained->find(keys[v])) continue;
    for (std::uint32_t row = triples.starts[v]; row < triples.starts[v + 1]; ++row) {
      const Triple& triple = triples.rows[row].triple;
      rows.push_back({row, subjects[triple.subject] + verbs[v] + objects[triple.object]});
    }
  }
  if (candidates > 0) {
    keep_best_rows(rows, candidates);
    std::ranges::sort(rows, {}, &RankedRow::row);  // by verb again, so that each is loaded once
  }

  std::vector<Phrase> phrases;
  for (const RankedRow& ranked : rows) {
    const auto [s, v, o] = triples.rows[ranked.row].triple;
    Phrase candidate{std::string(keys[s]), std::string(keys[v]), std::string(keys[o])};
    if (candidate != phrase) phrases.push_back(std::move(candidate));
  }
  return phrases;
}

}  // namespace

bool is_verb_phrase(const Phrase& phrase) {
  return phrase.size() > 1 && verb_of(phrase) != phrase.end();
}

double similarity_or_refuse(const Composer& composer, const Phrase& a, const Phrase& b) {
  const ComposedPhrase first = compose_or_refuse(composer, a);
  if (const auto cosine = phrase_similarity(first, compose_or_refuse(composer, b))) return *cosine;
  throw in_different_spaces(composer.join);
}

std::vector<Nearby> nearest_words(const Composer& composer, const Phrase& phrase, std::size_t count,
                                  std::string_view tags) {
  const ComposedPhrase target = compose_or_refuse(composer, phrase);
  if (!target.wordwise) throw in_different_spaces(composer.join);
  const Space& words = *composer.words;
  std::vector<std::uint32_t> own;
  for (const std::string& key : phrase) {
    if (const auto row = find_word(words, key)) own.push_back(*row);
  }
  // Vectors from a file without tags are the same for each of a lemma's tags.
  const auto is_own = [&](std::uint32_t row) {
    return std::ranges::any_of(own, [&](std::uint32_t mine) {
      return std::ranges::equal(words.vectors.row(row), words.vectors.row(mine)) &&
             split_key(words.labels[row]).lemma == split_key(words.labels[mine]).lemma;
    });
  };

  // A join repeats a word once for each of its models, so the cosine is that of their sum.
  std::vector<float> summed(words.dimensions());
  for (std::size_t at = 0; at < target.vector.size(); at += summed.size()) {
    const double weight = composer.join.shares()[at / summed.size()].weight;
    add_scaled(summed, static_cast<float>(std::sqrt(weight)),
               std::span(target.vector).subspan(at, summed.size()));
  }
  const double length = std::sqrt(dot(target.vector, target.vector));
  const double scale = length > 0 ? std::sqrt(dot(summed, summed)) / length : 0;

  std::vector<RankedRow> rows;
  for (std::uint32_t row = 0; row < words.labels.size(); ++row) {
    if (is_own(row)) continue;
    if (!tags.empty() && tags.find(split_key(words.labels[row]).tag) == tags.npos) continue;
    rows.push_back({row, scale * cosine(summed, words.vectors.row(row))});
  }
  keep_best_rows(rows, count);
  std::vector<Nearby> nearest;
  for (const auto [row, score] : rows) nearest.push_back({std::string(words.labels[row]), score});
  return nearest;
}

std::vector<Nearby> nearest_triples(const Composer& composer, const Phrase& phrase,
                                    std::size_t count, std::size_t candidates,
                                    const TripleSet& triples, const StringIndex* trained_verbs) {
  const ComposedPhrase target = compose_or_refuse(composer, phrase);
  const std::vector<Phrase> phrases =
      shortlist(phrase, candidates == 0 ? 0 : std::max(candidates, count + 1), *composer.words,
                triples, trained_verbs);
  std::vector<RankedRow> rows;
  for (std::size_t first = 0; first < phrases.size(); first += kComposedAtOnce) {
    const auto composed = composer.compose(
        std::span(phrases).subspan(first, std::min(kComposedAtOnce, phrases.size() - first)));
    for (std::size_t i = 0; i < composed.size(); ++i) {
      if (const auto cosine = phrase_similarity(target, composed[i])) {
        rows.push_back({static_cast<std::uint32_t>(first + i), *cosine});
      }
    }
  }
  keep_best_rows(rows, count);
  std::vector<Nearby> nearest;
  for (const auto [row, score] : rows)
    nearest.push_back({fmt::to_string(fmt::join(phrases[row], " ")), score});
  return nearest;
}

}  // namespace syntagma
