#include "syntagma/verbs/composer.hpp"

#include <algorithm>
#include <cmath>

#include "syntagma/core/linalg.hpp"
#include "syntagma/verbs/plausibility.hpp"
#include "verbs/rows.hpp"

namespace syntagma {
namespace {

using WordRows = std::vector<std::uint32_t>;

/// A phrase whose nouns and modifiers all have vectors. Without a verb, all are in `subject`.
struct Arguments {
  std::size_t phrase;
  WordRows subject, object;
};

/// One vector for a noun and the modifiers before it.
void compose_noun(std::span<float> out, const WordRows& rows, const VerbModel& model,
                  const Composer& composer) {
  const Matrix& words = composer.words->vectors;
  if (model.has(kMultiplies)) {
    std::ranges::fill(out, 1.0F);
    for (const std::uint32_t row : rows) {
      std::ranges::transform(out, words.row(row), out.begin(), std::multiplies{});
    }
    return;
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double weight = i + 1 < rows.size() ? composer.settings.modifier : 1;
    add_scaled(out, static_cast<float>(weight), words.row(rows[i]));
  }
  // A trained verb has seen bare nouns only, and expects their length.
  if (model.fit != nullptr && rows.size() > 1) {
    const auto noun = words.row(rows.back());
    normalize(out);
    scale_values(out, static_cast<float>(std::sqrt(dot(noun, noun))));
  }
}

/// The subjects (side 0) or objects (side 1) of a batch.
Matrix compose_nouns(std::span<const Arguments> batch, std::size_t side, const Verb* verb,
                     const VerbModel& model, const Composer& composer) {
  Matrix nouns(batch.size(), composer.words->dimensions());
  for (std::size_t b = 0; b < batch.size(); ++b) {
    const WordRows& rows = side == 0 ? batch[b].subject : batch[b].object;
    if (rows.empty() && model.fit != nullptr && verb != nullptr) {
      std::ranges::copy(verb->arrays.at("typical").row(side), nouns.row(b).begin());
    } else {
      compose_noun(nouns.row(b), rows, model, composer);
    }
  }
  return nouns;
}

/// The phrases of one verb, or those with none if `key` is empty. Empty if the verb's vector is
/// needed and missing.
Matrix compose_batch(const std::string& key, const Verb* verb, std::span<const Arguments> batch,
                     const Composer& composer) {
  static const Verb kUntrained;
  const Space& words = *composer.words;
  std::vector<float> vector(words.dimensions());
  if (!key.empty()) {
    const auto row = find_word(words, key);
    if (!row && composer.join.any(kNeedsVector)) return {};
    if (row) std::ranges::copy(words.vectors.row(*row), vector.begin());
  }

  std::vector<Matrix> blocks;
  for (const auto& [model, weight] : composer.join.shares()) {
    Matrix block = compose_nouns(batch, 0, verb, *model, composer);
    if (!key.empty()) {
      block = model->compose({verb ? *verb : kUntrained, words.vectors, vector, std::move(block),
                              compose_nouns(batch, 1, verb, *model, composer), composer.settings});
    }
    if (composer.join.shares().size() == 1) return block;
    blocks.push_back(unit_rows(std::move(block), static_cast<float>(std::sqrt(weight))));
  }
  return side_by_side(blocks);
}

/// Plausibility sees the nouns as this model does, and needs its arrays.
const Join& example_join() {
  static const Join kExemplar("exemplar");
  return kExemplar;
}

std::vector<double> batch_log_density(const Verb& verb, std::span<const Arguments> batch,
                                      const Composer& composer) {
  const VerbModel& model = *example_join().shares().front().model;
  return noun_log_density(
      verb, composer.words->vectors, compose_nouns(batch, 0, nullptr, model, composer),
      compose_nouns(batch, 1, nullptr, model, composer), composer.settings.beta);
}

}  // namespace

std::optional<double> phrase_similarity(const ComposedPhrase& a, const ComposedPhrase& b) {
  if (a.vector.empty() || b.vector.empty() || a.wordwise != b.wordwise) return std::nullopt;
  const bool same = a.plausibility == b.plausibility && a.vector == b.vector;
  return cosine(a.vector, b.vector) * (same ? 1 : a.plausibility * b.plausibility);
}

std::string trained_models(const Join& join, const ComposeSettings& settings) {
  if (settings.plausibility == 0) return join.trained_models();
  return Join(join.text() + " + " + example_join().text()).trained_models();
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

std::vector<ComposedPhrase> Composer::compose(std::span<const Phrase> phrases) const {
  std::vector<ComposedPhrase> composed(phrases.size());
  std::map<std::string, std::vector<Arguments>> by_verb;
  for (std::size_t p = 0; p < phrases.size(); ++p) {
    Arguments arguments{p};
    std::string verb;
    for (const std::string& key : phrases[p]) {
      if (verb.empty() && phrases[p].size() > 1 && key.ends_with("::v")) {
        verb = key;
      } else if (const auto row = find_word(*words, key)) {
        (verb.empty() ? arguments.subject : arguments.object).push_back(*row);
      } else {
        composed[p].missing.push_back(key);
      }
    }
    composed[p].wordwise = verb.empty() || join.all(kWordwise);
    by_verb[verb].push_back(std::move(arguments));
  }

  const bool trained = !trained_models(join, settings).empty();
  std::vector<Arguments> rated;
  std::vector<double> densities;
  // Phrases that lack a noun stay in their batch, so that their verb is checked too.
  for (const auto& [key, batch] : by_verb) {
    const bool needed = trained && !key.empty();
    const auto verb = needed ? verbs(key) : nullptr;
    const Matrix vectors =
        needed && !verb ? Matrix() : compose_batch(key, verb.get(), batch, *this);
    for (std::size_t b = 0; b < batch.size(); ++b) {
      ComposedPhrase& phrase = composed[batch[b].phrase];
      if (vectors.rows() == 0) phrase.missing.push_back(key);
      if (!phrase.missing.empty()) continue;
      phrase.vector.assign(vectors.row(b).begin(), vectors.row(b).end());
    }
    if (verb && settings.plausibility > 0) {
      rated.insert(rated.end(), batch.begin(), batch.end());
      std::ranges::copy(batch_log_density(*verb, batch, *this), std::back_inserter(densities));
    }
  }
  if (rated.empty()) return composed;

  const std::vector<double> usual = batch_log_density(*background, rated, *this);
  for (std::size_t i = 0; i < rated.size(); ++i) {
    composed[rated[i].phrase].plausibility =
        plausibility(densities[i], usual[i], settings.plausibility);
  }
  return composed;
}

PairSimilarities Composer::compare(std::span<const Phrase> phrases) const {
  // Large batches look a verb up fewer times, but a phrase may have N² numbers: the first few show.
  constexpr std::size_t kFirstPairs = 8, kMostPairs = 4096, kMostNumbers = std::size_t{1} << 24;
  PairSimilarities compared;
  for (std::size_t pairs = kFirstPairs, width = 0; !phrases.empty();) {
    const auto composed = compose(phrases.first(std::min(2 * pairs, phrases.size())));
    phrases = phrases.subspan(composed.size());
    for (std::size_t p = 0; p < composed.size(); ++p) {
      compared.missing.insert(composed[p].missing.begin(), composed[p].missing.end());
      if (p % 2 == 1)
        compared.similarities.push_back(phrase_similarity(composed[p - 1], composed[p]));
      if (!composed[p].wordwise || join.all(kWordwise))
        width = std::max(width, composed[p].vector.size());
    }
    pairs = std::clamp(width == 0 ? 2 * pairs : kMostNumbers / width, kFirstPairs, kMostPairs);
  }
  return compared;
}

}  // namespace syntagma
