#include "syntagma/verbs/nearest.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/corpus/word.hpp"
#include "verbs/centring.hpp"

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

/// Empty if the clause has none.
std::string argument_key(const PhraseNode& clause, PhraseRole role) {
  const auto found = std::ranges::find(clause.dependents, role, &PhraseNode::role);
  return found == clause.dependents.end() ? "" : found->key;
}

void list_word_rows(const PhraseNode& node, const Space& words, std::vector<std::uint32_t>& rows) {
  if (const auto row = find_word(words, node.key)) rows.push_back(*row);
  for (const PhraseNode& dependent : node.dependents) list_word_rows(dependent, words, rows);
}

/// An encoder would have to read every word again, so the other models of its join find words.
Composer without_encoder(Composer composer) {
  std::string others;
  for (const ModelShare& share : composer.join.shares()) {
    if (!share.model->has(kEncodes))
      others +=
          fmt::format("{}{:.9f} {}", others.empty() ? "" : " + ", share.weight, share.model->name);
  }
  if (composer.join.any(kEncodes)) composer.join = Join(others.empty() ? "add" : others);
  return composer;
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

ComposedPhrase compose_or_refuse(const Composer& composer, const PhraseTree& phrase) {
  ComposedPhrase composed = std::move(composer.compose_trees({&phrase, 1}).front());
  if (!composed.vector.empty()) return composed;
  if (composed.missing.empty()) {
    throw InputError(fmt::format("\"{}\" has no noun, verb, adjective or adverb", phrase.text),
                     "tag a word to use it as one, as in \"will::n\"");
  }
  const std::string& key = composed.missing.front();
  const auto has_more = [&] {
    const Matrix row = composer.more_words({&key, 1});
    return dot(row.values(), row.values()) > 0;
  };
  if (find_word(*composer.words, key) || (composer.more_words && has_more())) {
    throw InputError(fmt::format("the verb '{}' was not trained", key),
                     "raise triples.verbs (0 takes every verb), with verbs.train = \"all\"; or "
                     "give --backoff 3");
  }
  throw InputError(fmt::format("'{}' has no vector", key),
                   "words are lemmas; " + suggest_word(key, *composer.words));
}

/// The triples whose subject, verb and object are most like the phrase's.
std::vector<Phrase> shortlist(const PhraseNode& clause, std::size_t candidates, const Space& words,
                              const TripleSet& triples, const StringIndex* trained) {
  const StringIndex& keys = triples.words;
  const Phrase phrase{argument_key(clause, PhraseRole::subject), clause.key,
                      argument_key(clause, PhraseRole::object)};
  const auto subjects = cosines_with(phrase[0], keys, words);
  const auto verbs = cosines_with(phrase[1], keys, words);
  const auto objects = cosines_with(phrase[2], keys, words);
  const bool bare = clause.dependents.size() == 2 && clause.dependents[0].dependents.empty() &&
                    clause.dependents[1].dependents.empty();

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
    if (!bare || candidate != phrase) phrases.push_back(std::move(candidate));
  }
  return phrases;
}

}  // namespace

bool is_verb_phrase(const Phrase& phrase) { return PhraseTree(phrase).root.is_clause; }

double similarity_or_refuse(const Composer& composer, const Phrase& a, const Phrase& b) {
  return similarity_or_refuse(composer, PhraseTree(a), PhraseTree(b));
}

std::vector<Nearby> nearest_words(const Composer& composer, const Phrase& phrase, std::size_t count,
                                  std::string_view tags) {
  return nearest_words(composer, PhraseTree(phrase), count, tags);
}

std::vector<Nearby> nearest_triples(const Composer& composer, const Phrase& phrase,
                                    std::size_t count, std::size_t candidates,
                                    const TripleSet& triples, const StringIndex* trained_verbs) {
  Composer searching = composer;
  searching.triples = {std::shared_ptr<void>(), &triples};
  if (trained_verbs != nullptr) searching.verb_keys = {std::shared_ptr<void>(), trained_verbs};
  return nearest_triples(searching, PhraseTree(phrase), count, candidates);
}

double similarity_or_refuse(const Composer& composer, const PhraseTree& a, const PhraseTree& b) {
  const ComposedPhrase first = compose_or_refuse(composer, a);
  if (const auto cosine = phrase_similarity(first, compose_or_refuse(composer, b))) return *cosine;
  throw in_different_spaces(composer.join);
}

std::vector<Nearby> nearest_words(const Composer& whole, const PhraseTree& phrase,
                                  std::size_t count, std::string_view tags) {
  const Composer composer = without_encoder(whole);
  const ComposedPhrase target = compose_or_refuse(composer, phrase);
  if (!target.wordwise) throw in_different_spaces(composer.join);
  const Space& words = *composer.words;
  std::vector<std::uint32_t> own;
  list_word_rows(phrase.root, words, own);
  // Vectors from a file without tags are the same for each of a lemma's tags.
  const auto is_own = [&](std::uint32_t row) {
    return std::ranges::any_of(own, [&](std::uint32_t mine) {
      return std::ranges::equal(words.vectors.row(row), words.vectors.row(mine)) &&
             split_key(words.labels[row]).lemma == split_key(words.labels[mine]).lemma;
    });
  };

  // A join repeats a word once for each of its models, so the cosine is that of their sum. The
  // models whose clauses are not centred as the words are have a sum of their own.
  const bool has_mean = !composer.clause_offset().empty();
  std::vector<float> summed(words.dimensions()), uncentred(summed.size()), word;
  const double length = std::sqrt(dot(target.vector, target.vector));
  for (std::size_t at = 0; length > 0 && at < target.vector.size(); at += summed.size()) {
    const ModelShare& share = composer.join.shares()[at / summed.size()];
    add_scaled(share.model->has(kFitsTargets) && has_mean ? uncentred : summed,
               static_cast<float>(std::sqrt(share.weight) / length),
               std::span(target.vector).subspan(at, summed.size()));
  }

  std::vector<RankedRow> rows;
  for (std::uint32_t row = 0; row < words.labels.size(); ++row) {
    if (is_own(row)) continue;
    if (!tags.empty() && tags.find(split_key(words.labels[row]).tag) == tags.npos) continue;
    word.assign(words.vectors.row(row).begin(), words.vectors.row(row).end());
    normalize(word);
    rows.push_back({row, dot(summed, word)});
    if (!has_mean) continue;
    to_target_space(word, composer.word_mean);
    rows.back().score += dot(uncentred, word);
  }
  keep_best_rows(rows, count);
  std::vector<Nearby> nearest;
  for (const auto [row, score] : rows) nearest.push_back({std::string(words.labels[row]), score});
  return nearest;
}

std::vector<Nearby> nearest_triples(const Composer& composer, const PhraseTree& phrase,
                                    std::size_t count, std::size_t candidates) {
  if (!composer.triples) {
    throw InputError("the model has no triples to search",
                     "give its job [triples]; if it is a file of release 0.1, export it again");
  }
  const ComposedPhrase target = compose_or_refuse(composer, phrase);
  const std::vector<Phrase> phrases =
      shortlist(phrase.root, candidates == 0 ? 0 : std::max(candidates, count + 1), *composer.words,
                *composer.triples, composer.verb_keys.get());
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
