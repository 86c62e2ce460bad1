#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <set>

#include "pipeline/stages/phrase_benchmarks.hpp"
#include "pipeline/stages/verb_data.hpp"
#include "syntagma/pipeline/stages/triples.hpp"
#include "syntagma/pipeline/stages/vectors.hpp"
#include "syntagma/pipeline/stages/verbs.hpp"

namespace syntagma {
namespace {

const Key<double> kVerbsBeta{"verbs.beta",
                             4,
                             "How sharply `exemplar` prefers the verb's most similar triples.",
                             {.min = 0, .max = 1000}};
const Key<double> kVerbsModifierWeight{
    "verbs.modifier_weight",
    1,
    "Weight of an adjective that is added to its noun; 0 ignores it.",
    {.min = 0, .max = 100}};

/// Every run's intervals come from the same resamples, whatever its seeds.
constexpr std::uint64_t kResampleSeed = 1;

/// Composes so many pairs at a time, since a phrase of `kronecker` has N² numbers.
constexpr std::size_t kPairsAtOnce = 256;

struct Predictions {
  std::vector<std::optional<double>> similarities;
  std::set<std::string> missing;
};

Predictions predict_pairs(const Composer& composer, std::span<const RatedPair> items) {
  Predictions predictions;
  for (std::size_t first = 0; first < items.size(); first += kPairsAtOnce) {
    std::vector<Phrase> phrases;
    for (const RatedPair& item :
         items.subspan(first, std::min(kPairsAtOnce, items.size() - first))) {
      phrases.push_back(item.a);
      phrases.push_back(item.b);
    }
    const std::vector<ComposedPhrase> composed = composer.compose(phrases);
    for (std::size_t p = 0; p < composed.size(); ++p) {
      predictions.missing.insert(composed[p].missing.begin(), composed[p].missing.end());
      if (p % 2 == 1) {
        predictions.similarities.push_back(phrase_similarity(composed[p - 1], composed[p]));
      }
    }
  }
  return predictions;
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

ResultTable phrase_prediction_rows(const NamedPhrases& benchmark, const Predictions& predictions) {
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
    std::string cause = missing.empty() ? "this model cannot compare a verb phrase with other words"
                                        : "there is no vector or no triple for ";
    for (std::size_t i = 0; i < std::min(kNamed, missing.size()); ++i) {
      cause += (i == 0 ? "" : ", ") + missing[i];
    }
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
  static constexpr int kVersion = 2;

  PhraseScoreStage(Planner& planner, const std::string& model,
                   const std::vector<NamedPhrases>& benchmarks, const Stage& words,
                   const Stage* triples)
      : model_(model), join_(model), benchmarks_(benchmarks), words_(words), triples_(triples) {
    if (join_.any(kHasBeta)) settings_.beta = planner.get(kVerbsBeta);
    if (!join_.all(kMultiplies)) settings_.modifier = planner.get(kVerbsModifierWeight);
    if (triples == nullptr) return;
    if (!join_.trained_models().empty()) verbs_ = &plan_verbs(planner, join_, words, *triples);
    held_out_ = planner.get(kVerbsHeldOut);
    if (held_out_ > 0) {
      targets_ = &plan_triple_space(planner, *triples);
      benchmarks_only_ = trains_benchmark_verbs_only(planner);
    }
  }

  void finish(H5Writer& result) const override {
    const Composer composer = make_composer(join_, settings_, words_.artifact(),
                                            verbs_ != nullptr ? &verbs_->artifact() : nullptr);
    result.set_text("model", model_);
    result.set_number("beta", settings_.beta);
    result.set_number("modifier_weight", settings_.modifier);
    write_sizes(result, composer.words->dimensions());

    std::map<std::string, ResultTable> tables;
    for (const NamedPhrases& benchmark : benchmarks_) {
      const Predictions predictions = predict_pairs(composer, benchmark.pairs->items);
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
    if (targets_ != nullptr) {
      const auto triples = load_triples(triples_->artifact());
      tables["scores"].append(phrase_score_rows(
          "held-out", score_held_out(composer, *triples, *load_space(targets_->artifact()),
                                     benchmarks_only_ ? triples->wanted_verbs : triples->verbs(),
                                     held_out_, kResampleSeed)));
    }
    for (const auto& [name, table] : tables) result.write_table("tables/" + name, table);
  }

  Estimate estimate() const override {
    return {.memory = 1e3 * words_.estimate().size, .disk = 1e5, .seconds = targets_ ? 2 : 0.2};
  }

 private:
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
  std::vector<NamedPhrases> benchmarks_;
  const Stage& words_;
  const Stage* triples_;
  const Stage* verbs_ = nullptr;
  const Stage* targets_ = nullptr;
  ComposeSettings settings_;
  double held_out_ = 0;
  bool benchmarks_only_ = false;
};

}  // namespace

const Stage& plan_phrase_scores(Planner& planner, const Join& join,
                                const std::vector<NamedPhrases>& benchmarks, const Stage& words,
                                const Stage* triples) {
  return planner.stage<PhraseScoreStage>(join.text(), benchmarks, words, triples);
}

}  // namespace syntagma
