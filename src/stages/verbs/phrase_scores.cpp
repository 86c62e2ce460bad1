#include "stages/verbs/phrase_scores.hpp"

#include <fmt/ranges.h>

#include <cmath>
#include <numeric>

#include "stages/vectors/space_sizes.hpp"
#include "syntagma/datasets/phrase_scores.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/stages/verbs/verbs.hpp"
#include "verbs/held_out.hpp"

namespace syntagma {
namespace {

const Key<double> kVerbsBeta{
    "verbs.beta",
    4,
    "How sharply `exemplar` and verbs.plausibility prefer the verb's most similar triples.",
    {.min = 0, .max = 1000}};
const Key<double> kVerbsPlausibility{
    "verbs.plausibility",
    0,
    "How sharply a similarity is discounted when a verb does not suit its nouns; 0 for not at all.",
    {.min = 0, .max = 100}};
const Key<double> kVerbsModifierWeight{
    "verbs.modifier_weight",
    1,
    "Weight of an adjective that is added to its noun; 0 ignores it.",
    {.min = 0, .max = 100}};

/// Every run's intervals come from the same resamples, whatever its seeds.
constexpr std::uint64_t kResampleSeed = 1;

PairSimilarities predict_pairs(const Composer& composer, std::span<const RatedPair> items) {
  std::vector<Phrase> phrases;
  for (const RatedPair& item : items) phrases.insert(phrases.end(), {item.a, item.b});
  return composer.compare(phrases);
}

ResultTable phrase_score_rows(const std::string& benchmark, std::span<const PhraseScore> scores) {
  ResultTable table;
  for (const PhraseScore& score : scores) {
    table.append(ResultTable()
                     .add("benchmark",
                          Texts{score.group.empty() ? benchmark : benchmark + "/" + score.group})
                     .add("metric", Texts{score.metric})
                     .add("value", Numbers{score.measured.value})
                     .add("n", Integers{static_cast<std::int64_t>(score.n)})
                     .add("covered", Integers{static_cast<std::int64_t>(score.covered)})
                     .add("ci_low", Numbers{score.measured.low})
                     .add("ci_high", Numbers{score.measured.high}));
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

double mean_of(const Integers& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

class PhraseScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "phrase-scores";
  static constexpr int kVersion = 3;

  PhraseScoreStage(Planner& planner, const std::string& model,
                   const std::vector<NamedPhrases>& benchmarks, const Stage& words,
                   const Stage* triples)
      : model_(model),
        join_(model),
        settings_(read_compose_settings(planner, join_)),
        benchmarks_(benchmarks),
        words_(words),
        triples_(triples) {
    if (triples == nullptr) return;
    const std::string models = trained_models(join_, settings_);
    if (!models.empty()) verbs_ = &plan_verbs(planner, models, words, *triples);
    held_out_ = planner.get(kVerbsHeldOut);
    if (held_out_ == 0) return;
    benchmarks_only_ = trains_benchmark_verbs_only(planner);
    if (join_.shares().size() == 1 && join_.all(kFitsTargets)) {
      targets_ = &plan_triple_space(planner, *triples);
    }
  }

  void finish(H5Writer& result) const override {
    const Composer composer = make_composer(join_, settings_, words_.artifact(),
                                            verbs_ != nullptr ? &verbs_->artifact() : nullptr);
    result.set_text("model", model_);
    result.set_number("beta", settings_.beta);
    result.set_number("modifier_weight", settings_.modifier);
    result.set_number("plausibility", settings_.plausibility);
    write_sizes(result, composer.words->dimensions());

    std::map<std::string, ResultTable> tables;
    for (const NamedPhrases& benchmark : benchmarks_) {
      const PairSimilarities predictions = predict_pairs(composer, benchmark.pairs->items);
      const auto scores = score_phrases(*benchmark.pairs, predictions.similarities, kResampleSeed);
      const Texts missing(predictions.missing.begin(), predictions.missing.end());
      warn_of_gaps(benchmark.name, scores.front(), missing);
      tables["scores"].append(phrase_score_rows(benchmark.name, scores));
      tables["predictions"].append(phrase_prediction_rows(benchmark, predictions));
      tables["missing"].append(ResultTable()
                                   .add("benchmark", Texts(missing.size(), benchmark.name))
                                   .add("word", missing));
    }
    if (verbs_ != nullptr) {
      const H5Reader trained = verbs_->artifact().result();
      if (trained.has("losses")) tables["losses"] = trained.read_table("losses");
    }
    if (held_out_ > 0) {
      const std::vector<PhraseScore> scores = score_held_out(composer);
      tables["scores"].append(phrase_score_rows("held-out", scores));
      for (const PhraseScore& score : scores) {
        tables["held_out_predictions"].append(
            ResultTable()
                .add("metric", Texts(score.terms.size(), score.metric))
                .add("value", score.terms));
      }
    }
    for (const auto& [name, table] : tables) result.write_table("tables/" + name, table);
  }

  Estimate estimate() const override {
    constexpr double kMostHeldOutPairs = 2000, kMostComposedBytes = 1 << 27;
    double pairs = held_out_ > 0 ? kMostHeldOutPairs : 0;
    for (const NamedPhrases& benchmark : benchmarks_)
      pairs = std::max(pairs, static_cast<double>(benchmark.pairs->items.size()));
    const double n = words_.estimate().width;
    const double phrase =
        4 * (join_.any(kOuter) ? n * n : n * static_cast<double>(join_.shares().size()));
    const Estimate verbs = verbs_ != nullptr ? verbs_->estimate() : Estimate{.size = 1};
    return {.memory = loaded_bytes(&words_) + loaded_bytes(targets_) + verbs.disk / verbs.size +
                      std::min(2 * pairs * phrase, kMostComposedBytes),
            .disk = 1e5,
            .seconds = held_out_ > 0 ? 2 : 0.2,
            .knob = std::string(kVectorDimensions.name)};
  }

 private:
  std::vector<PhraseScore> score_held_out(const Composer& composer) const {
    const auto triples = load_triples(triples_->artifact());
    std::vector<std::uint32_t> rows;
    for (std::uint32_t v = 0; v < (benchmarks_only_ ? triples->wanted_verbs : triples->verbs());
         ++v) {
      const VerbRows split = hold_out(*triples, v, held_out_);
      rows.insert(rows.end(), split.held_out.begin(), split.held_out.end());
    }
    std::vector<PhraseScore> scores;
    if (targets_ != nullptr) {
      auto [composed, observed] =
          compose_triples(composer, *triples, *load_space(targets_->artifact()), rows);
      scores = score_composed(std::move(composed), std::move(observed), kResampleSeed);
    }
    const auto [passed, covered] = test_substitutions(composer, *triples, rows);
    scores.push_back({"", "substitution", bootstrap_mean(passed, kResampleSeed), passed.size(),
                      covered, passed});
    return scores;
  }

  /// For the mean verb.
  void write_sizes(H5Writer& result, std::size_t dimensions) const {
    std::size_t parameters = 0;
    double stored = 0;
    if (verbs_ != nullptr) {
      const H5Reader trained = verbs_->artifact().result();
      const ResultTable index = trained.read_table("index");
      const VerbShape shape{
          static_cast<std::size_t>(std::lround(mean_of(index.integers("triples")))), dimensions,
          static_cast<std::size_t>(trained.integer("target_dimensions")),
          static_cast<std::size_t>(trained.integer("rank"))};
      for (const ModelShare& share : join_.shares()) parameters += share.model->parameters(shape);
      stored = mean_of(index.integers("stored"));
    }
    result.set_integer("parameters", static_cast<std::int64_t>(parameters));
    result.set_integer("stored", std::llround(stored));
  }

  std::string model_;
  Join join_;
  ComposeSettings settings_;
  std::vector<NamedPhrases> benchmarks_;
  const Stage& words_;
  const Stage* triples_;
  const Stage* verbs_ = nullptr;
  const Stage* targets_ = nullptr;
  double held_out_ = 0;
  bool benchmarks_only_ = false;
};

}  // namespace

ComposeSettings read_compose_settings(Planner& planner, const Join& join) {
  ComposeSettings settings{.plausibility = planner.get(kVerbsPlausibility)};
  const bool discounted = settings.plausibility > 0;
  if (discounted || join.any(kHasBeta)) settings.beta = planner.get(kVerbsBeta);
  if (discounted || !join.all(kMultiplies)) settings.modifier = planner.get(kVerbsModifierWeight);
  return settings;
}

const Stage& plan_phrase_scores(Planner& planner, const Join& join,
                                const std::vector<NamedPhrases>& benchmarks, const Stage& words,
                                const Stage* triples) {
  return planner.stage<PhraseScoreStage>(join.text(), benchmarks, words, triples);
}

}  // namespace syntagma
