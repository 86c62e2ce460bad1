// Composer::compose_rows(): noun phrases level by level, and then the main clauses verb by verb.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "core/interrupt.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/named_rows.hpp"
#include "syntagma/verbs/plausibility.hpp"
#include "verbs/centring.hpp"
#include "verbs/rows.hpp"
#include "verbs/term_values.hpp"

namespace syntagma {
namespace {

/// So many rows of each operand stay in the cache.
constexpr std::size_t kRowsInBatch = 256;

/// Calls `use` for each run of items with the same `key`, in the order of the keys.
template <class T, class Key, class Use>
void for_each_group(std::vector<T> items, const Key& key, const Use& use) {
  std::stable_sort(items.begin(), items.end(),
                   [&](const T& a, const T& b) { return key(a) < key(b); });
  for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
    while (end < items.size() && key(items[end]) == key(items[first])) ++end;
    use(std::span<const T>(items).subspan(first, end - first));
  }
}

template <class T, class Use>
void for_each_batch(std::span<const T> items, const Use& use) {
  for (std::size_t first = 0; first < items.size(); first += kRowsInBatch) {
    interruption_point();
    use(items.subspan(first, std::min(kRowsInBatch, items.size() - first)));
  }
}

class RowComposer {
 public:
  RowComposer(std::span<const PhraseTree> phrases, const Composer& composer)
      : composer_(composer), shares_(composer.join.shares()), phrases_(phrases) {
    if (composer.join.all(kEncodes) && composer.settings.plausibility == 0) {
      for (const PhraseTree& phrase : phrases)
        terms_.covered.push_back(phrase.text.empty() ? Coverage::none : Coverage::whole);
    } else {
      terms_ = terms_of(phrases, composer);
    }
    for (const ModelShare& share : shares_) {
      if (!share.model->has(kEncodes)) values_.emplace_back(*share.model, terms_, composer);
    }
    models_ = values_.size();
    // Plausibility sees the nouns as `exemplar` does.
    if (composer.settings.plausibility > 0)
      values_.emplace_back(row_named(verb_models(), "exemplar", "model"), terms_, composer);
  }

  ComposedRows compose() && {
    const Matrix encoded = encode_texts();
    lay_out(encoded.cols());
    compose_nouns();
    compose_clauses();
    for (std::size_t p = 0, next = 0; p < phrases_.size(); ++p) {
      if (terms_.covered[p] == Coverage::none) continue;
      if (encoded.rows() > 0) std::ranges::copy(encoded.row(next++), block(p, models_).begin());
      for (std::size_t m = 0; m < models_ && terms_.nouns[p] != kNoTerm; ++m)
        values_[m].copy_phrase(terms_.nouns[p], block(p, m));
      for (std::size_t m = 0; shares_.size() > 1 && m < shares_.size(); ++m) {
        normalize(block(p, m));
        scale_values(block(p, m), static_cast<float>(std::sqrt(shares_[m].weight)));
      }
    }
    rows_.covered = std::move(terms_.covered);
    rows_.missing = std::move(terms_.missing);
    return std::move(rows_);
  }

 private:
  /// Of the phrases that are covered. The encoder is the last model of the table, and so of a join.
  Matrix encode_texts() const {
    if (models_ == shares_.size()) return {};
    if (!composer_.encode)
      throw InputError("the model includes an encoder, and none was given", "name its encoder");
    std::vector<std::string> texts;
    for (std::size_t p = 0; p < phrases_.size(); ++p) {
      if (terms_.covered[p] != Coverage::none) texts.push_back(phrases_[p].text);
    }
    Matrix encoded = composer_.encode(texts);
    const bool centred = composer_.shared_space && composer_.centred_targets;
    for (std::size_t r = 0; centred && r < encoded.rows(); ++r)
      to_word_space(encoded.row(r), composer_.word_mean);
    return encoded;
  }

  /// Found by composing a clause without nouns.
  std::size_t clause_width(const TermValues& values) const {
    const VerbModel& model = values.model();
    Functor any{.trained = model.fit != nullptr};
    if (composer_.verb_keys) {
      any.key = (*composer_.verb_keys)[0];
    } else if (any.trained) {
      const auto found = std::ranges::find_if(terms_.functors, &Functor::trained);
      if (found == terms_.functors.end()) return 0;
      any.key = found->key;
    }
    const Term clause{.kind = Term::Kind::clause};
    return values.clauses({&clause, 1}, LoadedFunctor(any, clause.kind, composer_)).cols();
  }

  void lay_out(std::size_t encoder_width) {
    const bool one_space = std::ranges::all_of(
        shares_, [&](const ModelShare& share) { return composer_.is_wordwise(*share.model); });
    bool used[2] = {false, false};
    for (const PhraseTree& phrase : phrases_) {
      rows_.wordwise.push_back(one_space || !phrase.root.is_clause);
      if (!phrase.text.empty() || phrase.root.is_clause || !phrase.root.key.empty())
        used[rows_.wordwise.back() ? 1 : 0] = true;
    }
    std::size_t column = 0;
    for (const std::size_t wordwise : {0, 1}) {
      starts_[wordwise].push_back(column);
      for (std::size_t m = 0; used[wordwise] && m < shares_.size(); ++m) {
        column += m == models_    ? encoder_width
                  : wordwise == 1 ? composer_.words->dimensions()
                                  : clause_width(values_[m]);
        starts_[wordwise].push_back(column);
      }
    }
    rows_.first_wordwise_column = starts_[1][0];
    rows_.vectors = Matrix(phrases_.size(), column);
    rows_.plausibility.assign(phrases_.size(), 1);
  }

  std::span<float> block(std::size_t phrase, std::size_t model) {
    const std::vector<std::size_t>& starts = starts_[rows_.wordwise[phrase] ? 1 : 0];
    return rows_.vectors.row(phrase).subspan(starts.at(model),
                                             starts.at(model + 1) - starts[model]);
  }

  void compose_nouns() {
    std::vector<TermId> ids;
    for (TermId id = 0; id < terms_.terms.size(); ++id) {
      if (terms_.terms[id].kind != Term::Kind::word) ids.push_back(id);
    }
    const auto key = [&](TermId id) {
      const Term& term = terms_.terms[id];
      return std::tuple(term.level, term.kind, term.functor);
    };
    for_each_group(std::move(ids), key, [&](std::span<const TermId> group) {
      const Term& first = terms_.terms[group[0]];
      if (first.kind == Term::Kind::modified || first.kind == Term::Kind::coordination) {
        for (TermValues& values : values_) {
          for (const TermId id : group) values.combine(id);
        }
        return;
      }
      const LoadedFunctor loaded(terms_.functors[first.functor], first.kind, composer_);
      for_each_batch(group, [&](std::span<const TermId> batch) {
        for (TermValues& values : values_) values.apply(batch, loaded);
      });
    });
  }

  void compose_clauses() {
    if (values_.size() > models_) {
      for (const MainClause& clause : terms_.clauses) rows_.plausibility[clause.phrase] = 0;
      std::vector<Term> all;
      for (const MainClause& clause : terms_.clauses) all.push_back(clause.term);
      for (std::size_t first = 0; first < all.size(); first += 16 * kRowsInBatch) {
        const auto some =
            std::span(all).subspan(first, std::min(16 * kRowsInBatch, all.size() - first));
        std::ranges::copy(log_density(*composer_.background, some), std::back_inserter(usual_));
      }
    }
    std::vector<std::uint32_t> order(terms_.clauses.size());
    std::iota(order.begin(), order.end(), 0);
    std::vector<std::uint32_t> keys;
    for (const MainClause& clause : terms_.clauses)
      keys.push_back(2 * clause.term.functor + (clause.term.kind == Term::Kind::clause ? 0 : 1));
    const auto key = [&](std::uint32_t c) { return keys[c]; };
    for_each_group(std::move(order), key, [&](std::span<const std::uint32_t> group) {
      const Term& first = terms_.clauses[group[0]].term;
      const LoadedFunctor loaded(terms_.functors[first.functor], first.kind, composer_);
      for_each_batch(group, [&](auto batch) { add_clauses(batch, loaded); });
    });
  }

  /// A phrase of several clauses is the sum of their unit vectors, and has their mean plausibility.
  void add_clauses(std::span<const std::uint32_t> numbers, const LoadedFunctor& loaded) {
    std::vector<Term> batch;
    for (const std::uint32_t c : numbers) batch.push_back(terms_.clauses[c].term);
    for (std::size_t m = 0; m < models_; ++m) {
      Matrix composed = values_[m].clauses(batch, loaded);
      for (std::size_t b = 0; b < batch.size(); ++b) {
        const std::size_t phrase = terms_.clauses[numbers[b]].phrase;
        if (terms_.clause_counts[phrase] > 1) normalize(composed.row(b));
        add_scaled(block(phrase, m), 1, composed.row(b));
      }
    }
    if (values_.size() == models_) return;
    // A verb without triples says nothing for or against its nouns.
    const std::vector<double> own =
        loaded.verb ? log_density(*loaded.verb, batch) : std::vector<double>();
    for (std::size_t b = 0; b < batch.size(); ++b) {
      const std::size_t phrase = terms_.clauses[numbers[b]].phrase;
      const double usual = usual_[numbers[b]];
      rows_.plausibility[phrase] +=
          plausibility(own.empty() ? usual : own[b], usual, composer_.settings.plausibility,
                       composer_.settings.plausibility_odds) /
          terms_.clause_counts[phrase];
    }
  }

  std::vector<double> log_density(const Verb& verb, std::span<const Term> batch) const {
    return noun_log_density(
        verb, composer_.words->vectors, values_.back().arguments(batch, &Term::first),
        values_.back().arguments(batch, &Term::second), composer_.settings.beta);
  }

  const Composer& composer_;
  std::span<const ModelShare> shares_;
  std::span<const PhraseTree> phrases_;
  PhraseTerms terms_;
  std::vector<TermValues> values_;  ///< for each model but the encoder, and then for plausibility
  std::size_t models_ = 0;
  std::vector<std::size_t> starts_[2];  ///< each model's first column, by `wordwise`, and the end
  std::vector<double> usual_;           ///< by main clause: its nouns' density under all verbs
  ComposedRows rows_;
};

}  // namespace

ComposedRows Composer::compose_rows(std::span<const PhraseTree> phrases) const {
  return RowComposer(phrases, *this).compose();
}

}  // namespace syntagma
