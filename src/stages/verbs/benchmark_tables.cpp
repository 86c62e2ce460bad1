#include "stages/verbs/benchmark_tables.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "engine/reported_tables.hpp"
#include "syntagma/core/row_selection.hpp"
#include "syntagma/model_files/verbs.hpp"

namespace syntagma {
namespace {

/// Every term meets every property, so each distinct phrase is composed once.
PairSimilarities predict_ranked(const Composer& composer, std::span<const RatedPair> items) {
  std::map<Phrase, std::size_t> numbers;
  std::vector<Phrase> phrases;
  for (const RatedPair& item : items) {
    for (const Phrase* phrase : {&item.a, &item.b}) {
      if (numbers.try_emplace(*phrase, phrases.size()).second) phrases.push_back(*phrase);
    }
  }
  const std::vector<ComposedPhrase> composed = composer.compose(phrases);
  PairSimilarities compared;
  for (const ComposedPhrase& phrase : composed)
    compared.missing.insert(phrase.missing.begin(), phrase.missing.end());
  for (const RatedPair& item : items)
    compared.similarities.push_back(
        phrase_similarity(composed[numbers[item.a]], composed[numbers[item.b]]));
  return compared;
}

PairSimilarities predict_pairs(const Composer& composer, const PhraseBenchmark& benchmark) {
  if (benchmark.ranked) return predict_ranked(composer, benchmark.items);
  std::vector<Phrase> phrases;
  for (const RatedPair& item : benchmark.items) phrases.insert(phrases.end(), {item.a, item.b});
  return composer.compare(phrases);
}

ResultTable phrase_score_rows(const std::string& benchmark, std::span<const PhraseScore> scores) {
  ResultTable table;
  for (const PhraseScore& score : scores) {
    table.append(score_row(score.group.empty() ? benchmark : benchmark + "/" + score.group,
                           score.metric, score.measured, static_cast<std::int64_t>(score.n),
                           static_cast<std::int64_t>(score.covered)));
  }
  return table;
}

ResultTable phrase_prediction_rows(const NamedPhrases& benchmark,
                                   const PairSimilarities& predictions) {
  Texts ids, groups;
  Numbers gold, predicted;
  Integers covered;
  for (std::size_t i = 0; i < predictions.similarities.size(); ++i) {
    ids.push_back(benchmark.pairs->items[i].id);
    groups.push_back(benchmark.pairs->items[i].group);
    gold.push_back(benchmark.pairs->items[i].gold);
    predicted.push_back(predictions.similarities[i].value_or(0));
    covered.push_back(predictions.similarities[i] ? 1 : 0);
  }
  return ResultTable()
      .add("benchmark", Texts(ids.size(), benchmark.name))
      .add("item", ids)
      .add("group", groups)
      .add("gold", gold)
      .add("predicted", predicted)
      .add("covered", covered);
}

void warn_of_gaps(const std::string& benchmark, const PhraseScore& score, const Texts& missing) {
  constexpr std::size_t kNamed = 5;
  if (score.covered < score.n) {
    const auto named = std::span(missing).first(std::min(kNamed, missing.size()));
    std::string cause = missing.empty() ? "this model cannot compare a verb phrase with other words"
                                        : fmt::format("there is no vector or no triple for {}",
                                                      fmt::join(named, ", "));
    if (missing.size() > kNamed) cause += " and others in the table `missing`";
    warn({}, fmt::format("{}: {} of {} pairs count as similarity 0: {}", benchmark,
                         score.n - score.covered, score.n, cause));
  }
  if (std::isnan(score.measured.value)) {
    warn({}, fmt::format("{}: every prediction is the same, so the correlation is NaN", benchmark));
  }
}

}  // namespace

StringIndex texts_of_benchmarks(std::span<const NamedPhrases> benchmarks) {
  StringIndex texts;
  for (const NamedPhrases& benchmark : benchmarks) {
    for (const RatedPair& item : benchmark.pairs->items) {
      texts.intern(PhraseTree(item.a).text);
      texts.intern(PhraseTree(item.b).text);
    }
  }
  return texts;
}

RowSource rows_by_label(std::shared_ptr<const Space> texts) {
  return [texts = std::move(texts)](std::span<const std::string> labels) {
    std::vector<std::uint32_t> rows;
    for (const std::string& label : labels) rows.push_back(texts->labels.find(label).value());
    return gather_rows(texts->vectors, rows);
  };
}

double scoring_bytes(std::span<const NamedPhrases> benchmarks, double least_pairs, double width) {
  constexpr double kMostComposedBytes = 1 << 27;
  double pairs = least_pairs;
  for (const NamedPhrases& benchmark : benchmarks) {
    const auto items = static_cast<double>(benchmark.pairs->items.size());
    pairs = std::max(pairs, benchmark.pairs->ranked ? 2 * std::sqrt(items) : items);
  }
  return std::min(2 * pairs * 4 * width, kMostComposedBytes);
}

void BenchmarkTables::add(const NamedPhrases& benchmark, const Composer& composer) {
  const PairSimilarities predictions = predict_pairs(composer, *benchmark.pairs);
  const auto scores = score_phrases(*benchmark.pairs, predictions.similarities, kResampleSeed);
  const Texts missing(predictions.missing.begin(), predictions.missing.end());
  warn_of_gaps(benchmark.name, scores.front(), missing);
  tables_["scores"].append(phrase_score_rows(benchmark.name, scores));
  tables_["predictions"].append(phrase_prediction_rows(benchmark, predictions));
  tables_["missing"].append(
      ResultTable().add("benchmark", Texts(missing.size(), benchmark.name)).add("word", missing));
}

void BenchmarkTables::add_held_out(std::span<const PhraseScore> scores) {
  tables_["scores"].append(phrase_score_rows("held-out", scores));
  for (const PhraseScore& score : scores) {
    tables_["held_out_predictions"].append(
        ResultTable()
            .add("metric", Texts(score.terms.size(), score.metric))
            .add("value", score.terms));
  }
}

void BenchmarkTables::write(H5Writer& result, const Composer& composer) const {
  result.set_text("model", composer.join.text());
  write_compose_settings(result, composer.settings);
  result.set_text("matrices", fmt::format("{} {}", composer.adjectives.keys ? "adjectives" : "",
                                          composer.intransitives.keys ? "intransitives" : ""));
  for (const auto& [name, table] : tables_) result.write_table("tables/" + name, table);
}

}  // namespace syntagma
