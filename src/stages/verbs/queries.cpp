#include "syntagma/stages/verbs/queries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/corpus/word.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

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

std::string phrase_text(const Phrase& phrase) {
  std::string text;
  for (const std::string& key : phrase) text += (text.empty() ? "" : " ") + key;
  return text;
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
  Texts choices = words.labels.strings();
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

}  // namespace

bool is_verb_phrase(const Phrase& phrase) {
  return phrase.size() > 1 && verb_of(phrase) != phrase.end();
}

TrainedModel::TrainedModel(std::vector<Artifact> run) : run_(std::move(run)), composer_(load()) {}

const Artifact* TrainedModel::last_of(std::string_view stage) const {
  const auto found = std::find_if(run_.rbegin(), run_.rend(),
                                  [&](const Artifact& each) { return each.stage() == stage; });
  return found == run_.rend() ? nullptr : &*found;
}

Composer TrainedModel::load() const {
  if (last_of("phrase-scores") != nullptr) return load_composer(run_);
  const Artifact* words = last_of("word-vectors");
  if (words == nullptr) {
    throw InputError("the run has no word vectors", "use the output of a job with [vectors]");
  }
  return make_composer(Join("add"), {}, *words, nullptr);
}

ComposedPhrase TrainedModel::compose(const Phrase& phrase) const {
  ComposedPhrase composed = std::move(composer_.compose({&phrase, 1}).front());
  if (composed.missing.empty()) return composed;
  const std::string& key = composed.missing.front();
  if (find_word(*composer_.words, key)) {
    throw InputError(fmt::format("the verb '{}' was not trained", key),
                     "raise triples.verbs (0 takes every verb), with verbs.train = \"all\"");
  }
  throw InputError(fmt::format("'{}' has no vector", key),
                   "words are lemmas; " + suggest_word(key, *composer_.words));
}

double TrainedModel::similarity(const Phrase& a, const Phrase& b) const {
  const ComposedPhrase first = compose(a);
  if (const auto cosine = phrase_similarity(first, compose(b))) return *cosine;
  throw in_different_spaces(composer_.join);
}

std::vector<Nearby> TrainedModel::nearest_words(const Phrase& phrase, std::size_t count,
                                                std::string_view tags) const {
  const ComposedPhrase target = compose(phrase);
  if (!target.wordwise) throw in_different_spaces(composer_.join);
  const Space& words = *composer_.words;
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
  std::vector<float> folded(words.dimensions());
  for (std::size_t at = 0; at < target.vector.size(); at += folded.size()) {
    const double weight = composer_.join.shares()[at / folded.size()].weight;
    add_scaled(folded, static_cast<float>(std::sqrt(weight)),
               std::span(target.vector).subspan(at, folded.size()));
  }
  const double length = std::sqrt(dot(target.vector, target.vector));
  const double scale = length > 0 ? std::sqrt(dot(folded, folded)) / length : 0;

  std::vector<RankedRow> rows;
  for (std::uint32_t row = 0; row < words.labels.size(); ++row) {
    if (is_own(row)) continue;
    if (!tags.empty() && tags.find(split_key(words.labels[row]).tag) == tags.npos) continue;
    rows.push_back({row, scale * cosine(folded, words.vectors.row(row))});
  }
  keep_best_rows(rows, count);
  std::vector<Nearby> nearest;
  for (const auto [row, score] : rows) nearest.push_back({std::string(words.labels[row]), score});
  return nearest;
}

std::vector<Phrase> TrainedModel::shortlist(const Phrase& phrase, std::size_t candidates) const {
  const Artifact* stored = last_of("triples");
  if (stored == nullptr) {
    throw InputError("the run has no triples to search", "give its job [triples]");
  }
  const auto triples = load_triples(*stored);
  const StringIndex& keys = triples->words;
  const auto verb = verb_of(phrase);
  const Space& words = *composer_.words;
  const auto subjects = cosines_with(verb == phrase.begin() ? "" : verb[-1], keys, words);
  const auto verbs = cosines_with(*verb, keys, words);
  const auto objects = cosines_with(verb + 1 == phrase.end() ? "" : phrase.back(), keys, words);

  std::optional<TrainedVerbs> trained;
  if (const Artifact* artifact = last_of("verbs")) trained.emplace(*artifact);
  std::vector<RankedRow> rows;
  for (std::uint32_t v = 0; v < triples->verbs(); ++v) {
    if (trained && !trained->keys().find(keys[v])) continue;
    for (std::uint32_t row = triples->starts[v]; row < triples->starts[v + 1]; ++row) {
      const Triple& triple = triples->rows[row].triple;
      rows.push_back({row, subjects[triple.subject] + verbs[v] + objects[triple.object]});
    }
  }
  if (candidates > 0) {
    keep_best_rows(rows, candidates);
    std::ranges::sort(rows, {}, &RankedRow::row);  // by verb again, so that each is loaded once
  }

  std::vector<Phrase> phrases;
  for (const RankedRow& ranked : rows) {
    const auto [s, v, o] = triples->rows[ranked.row].triple;
    Phrase candidate{std::string(keys[s]), std::string(keys[v]), std::string(keys[o])};
    if (candidate != phrase) phrases.push_back(std::move(candidate));
  }
  return phrases;
}

std::vector<Nearby> TrainedModel::nearest_triples(const Phrase& phrase, std::size_t count,
                                                  std::size_t candidates) const {
  const ComposedPhrase target = compose(phrase);
  const std::vector<Phrase> phrases =
      shortlist(phrase, candidates == 0 ? 0 : std::max(candidates, count + 1));
  std::vector<RankedRow> rows;
  for (std::size_t first = 0; first < phrases.size(); first += kComposedAtOnce) {
    const auto composed = composer_.compose(
        std::span(phrases).subspan(first, std::min(kComposedAtOnce, phrases.size() - first)));
    for (std::size_t i = 0; i < composed.size(); ++i) {
      if (const auto cosine = phrase_similarity(target, composed[i])) {
        rows.push_back({static_cast<std::uint32_t>(first + i), *cosine});
      }
    }
  }
  keep_best_rows(rows, count);
  std::vector<Nearby> nearest;
  for (const auto [row, score] : rows) nearest.push_back({phrase_text(phrases[row]), score});
  return nearest;
}

}  // namespace syntagma
