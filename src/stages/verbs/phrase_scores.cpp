#include "stages/verbs/phrase_scores.hpp"

#include <cmath>
#include <numeric>

#include "stages/vectors/encoder/text_encoding.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "stages/verbs/word_matrices.hpp"
#include "syntagma/stages/corpus/triples.hpp"
#include "syntagma/stages/verbs/verbs.hpp"

namespace syntagma {
namespace {

double mean_of(const Integers& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// The rows that were not trained on.
struct HeldOutRows {
  double share = 0;
  bool benchmarks_only = false;

  std::vector<std::uint32_t> of(const TripleSet& triples) const {
    std::vector<std::uint32_t> rows;
    for (std::uint32_t v = 0; v < (benchmarks_only ? triples.wanted_verbs : triples.verbs()); ++v) {
      const VerbRows split = hold_out(triples, v, share);
      rows.insert(rows.end(), split.held_out.begin(), split.held_out.end());
    }
    return rows;
  }
};

HeldOutRows read_held_out(Planner& planner) {
  const double share = planner.get(kVerbsHeldOut);
  return {share, share > 0 && trains_benchmark_verbs_only(planner)};
}

/// The encoder's vector of each phrase that is scored, which the runs of a sweep share.
class ScoredTextStage : public TextEncodingStage {
 public:
  static constexpr std::string_view kName = "text-vectors";
  static constexpr int kVersion = 1;

  /// `triples` is null unless some are held out.
  ScoredTextStage(Planner& planner, const std::vector<NamedPhrases>& benchmarks,
                  const Stage* triples)
      : TextEncodingStage(planner),
        benchmarks_(benchmarks),
        triples_(triples),
        held_out_(read_held_out(planner)) {}

  void finish(H5Writer& result) const override {
    write_space(result, {StringIndex(list_texts()), gather(result)});
  }

  Estimate estimate() const override {
    constexpr double kMostHeldOutTexts = 3000;
    const double texts = scoring_bytes(benchmarks_, 0, 1) / 4;
    return estimate_for(texts + (triples_ != nullptr ? kMostHeldOutTexts : 0), 4, 1);
  }

 private:
  Texts list_texts() const override {
    StringIndex texts = texts_of_benchmarks(benchmarks_);
    if (triples_ == nullptr) return texts.strings();
    const auto triples = load_triples(triples_->artifact());
    for (const Phrase& phrase : substitution_phrases(*triples, held_out_.of(*triples)))
      texts.intern(PhraseTree(phrase).text);
    return texts.strings();
  }

  std::vector<NamedPhrases> benchmarks_;
  const Stage* triples_;
  HeldOutRows held_out_;
};

class PhraseScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "phrase-scores";
  static constexpr int kVersion = 3;

  PhraseScoreStage(Planner& planner, const std::string& model,
                   const std::vector<NamedPhrases>& benchmarks, const ModelStages& stages)
      : join_(model),
        settings_(read_compose_settings(planner, join_)),
        benchmarks_(benchmarks),
        stages_(stages) {
    const Stage* const triples = stages.triples;
    const std::string models = trained_models(join_, settings_);
    if (triples != nullptr && !models.empty())
      verbs_ = &plan_verbs(planner, models, stages.words, *triples);
    if (triples != nullptr || !stages.matrices.empty()) held_out_ = read_held_out(planner);
    if (held_out_.share > 0 && join_.shares().size() == 1 && join_.all(kFitsTargets))
      targets_ = &plan_triple_space(planner, *triples);
    if (join_.any(kEncodes))
      texts_ = &planner.stage<ScoredTextStage>(benchmarks, held_out_.share > 0 ? triples : nullptr);
  }

  void finish(H5Writer& result) const override {
    std::vector<Artifact> parts;
    for (const Stage* stage : {&stages_.words, stages_.triples, verbs_}) {
      if (stage != nullptr) parts.push_back(stage->artifact());
    }
    for (const MatrixStages& some : stages_.matrices) parts.push_back(some.matrices->artifact());
    Composer composer = make_phrase_model(join_, settings_, parts).composer;
    if (texts_ != nullptr) composer.encode = rows_by_label(load_space(texts_->artifact()));

    BenchmarkTables tables;
    for (const NamedPhrases& benchmark : benchmarks_) tables.add(benchmark, composer);
    if (verbs_ != nullptr) {
      const H5Reader trained = verbs_->artifact().result();
      if (trained.has("losses")) tables["losses"] = trained.read_table("losses");
    }
    if (held_out_.share > 0) {
      if (stages_.triples != nullptr) tables.add_held_out(score_held_out_triples(composer));
      for (const MatrixStages& some : stages_.matrices)
        tables.add_held_out(score_held_out_pairs(composer, some));
    }
    tables.write(result, composer);
    write_sizes(result, composer.words->dimensions());
  }

  Estimate estimate() const override {
    constexpr double kMostHeldOutPairs = 2000, kUsualEncoderWidth = 384;
    const double known = stages_.words.estimate().width, n = known > 0 ? known : kUsualEncoderWidth;
    const double width = join_.any(kOuter) ? n * n : n * static_cast<double>(join_.shares().size());
    const Estimate verbs = verbs_ != nullptr ? verbs_->estimate() : Estimate{.size = 1};
    return {
        .memory = loaded_bytes(&stages_.words) + loaded_bytes(targets_) + loaded_bytes(texts_) +
                  verbs.disk / verbs.size +
                  scoring_bytes(benchmarks_, held_out_.share > 0 ? kMostHeldOutPairs : 0, width),
        .disk = 1e5,
        .seconds = held_out_.share > 0 ? 2 : 0.2,
        .knob = std::string(kVectorDimensions.name)};
  }

 private:
  std::vector<PhraseScore> score_held_out_triples(const Composer& composer) const {
    const TripleSet& triples = *composer.triples;
    const std::vector<std::uint32_t> rows = held_out_.of(triples);
    std::vector<PhraseScore> scores;
    if (targets_ != nullptr) {
      auto [composed, observed] = compose_triples(
          composer, triples,
          load_targets(targets_->artifact(), 0, triples.starts.back(), composer.centred_targets),
          rows);
      scores = score_composed(std::move(composed), std::move(observed), kResampleSeed);
    }
    const auto [passed, covered] = test_substitutions(composer, triples, rows);
    scores.push_back({"", "substitution", bootstrap_mean(passed, kResampleSeed), passed.size(),
                      covered, passed});
    return scores;
  }

  /// The matrices alone, whatever else the join has.
  std::vector<PhraseScore> score_held_out_pairs(Composer composer,
                                                const MatrixStages& stages) const {
    const auto pairs = load_triples(stages.pairs->artifact());
    const bool adjectives = pairs->form == TripleForm::adjective;
    composer.join = Join(adjectives ? "add" : join_.shares().front().model->name);
    composer.settings = {};
    auto [composed, observed] = compose_triples(
        composer, *pairs,
        load_pair_targets(stages.targets->artifact(), stages_.words.artifact(), *pairs, 0,
                          pairs->starts.back(), composer.centred_targets),
        HeldOutRows{held_out_.share}.of(*pairs));
    std::vector<PhraseScore> scores =
        score_composed(std::move(composed), std::move(observed), kResampleSeed);
    for (PhraseScore& score : scores)
      score.metric.insert(0, adjectives ? "adjective_" : "intransitive_");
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

  Join join_;
  ComposeSettings settings_;
  std::vector<NamedPhrases> benchmarks_;
  ModelStages stages_;
  const Stage *verbs_ = nullptr, *targets_ = nullptr, *texts_ = nullptr;
  HeldOutRows held_out_;
};

}  // namespace

void ModelStages::note_in(Planner& planner) const {
  planner.add_to_digest(words);
  planner.add_to_digest(triples);
  for (const MatrixStages& some : matrices)
    planner.add_to_digest(std::vector{some.pairs, some.targets, some.matrices});
}

const Stage& plan_phrase_scores(Planner& planner, const Join& join,
                                const std::vector<NamedPhrases>& benchmarks,
                                const ModelStages& model) {
  return planner.stage<PhraseScoreStage>(join.text(), benchmarks, model);
}

}  // namespace syntagma
