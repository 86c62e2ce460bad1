// `verbs.path`: scores an exported model, and trains nothing.
#include "stages/vectors/encoder/text_encoding.hpp"
#include "stages/vectors/space_sizes.hpp"
#include "stages/verbs/phrase_scores.hpp"

namespace syntagma {

const Key<Paths> kVerbsPath{
    "verbs.path",
    {},
    "Score this exported model, and train nothing. Keys that only compose replace its own."};

namespace {

class StoredModelScoreStage : public Stage {
 public:
  static constexpr std::string_view kName = "phrase-scores";
  static constexpr int kVersion = 1;

  StoredModelScoreStage(Planner& planner, const std::vector<NamedPhrases>& benchmarks)
      : source_(planner.only_file(kVerbsPath)),
        overrides_(read_compose_overrides(planner)),
        mix_(planner.get(kVerbsMix)),
        benchmarks_(benchmarks) {
    if (!overrides_.model.empty())
      overrides_.model = Join(overrides_.model, planner.where(kVerbsModel)).text();
    require_phrase_model_file(source_.path);
    shape_ = VectorFileShape::of(planner, source_.path);
    const auto name = read_encoder_name(H5Reader(source_.path));
    if (has_encoder(planner) && (!name || planner.is_set(kEncoderCommand))) {
      encoder_ = plan_encoder(planner);
    } else if (name) {
      const EncoderSettings settings =
          has_encoder(planner) ? plan_encoder(planner).settings : EncoderSettings();
      encoder_ = *planner.once("stored-encoder",
                               hash_bytes(settings.model + settings.device, source_.digest()),
                               [&] { return encoder_named(*name, settings, {source_.path}); });
    }
  }

  void finish(H5Writer& result) const override {
    PhraseModel model = open_phrase_model(source_.path, overrides_);
    if (mix_ > 0) model.composer.join = model.composer.join.mixed_with_addition(mix_);
    if (encoder_)
      model.use_encoder([&](auto texts) { return encode_spaced_texts(*encoder_, texts); });
    if (encoder_ && model.needs_encoder()) {
      Space texts{texts_of_benchmarks(benchmarks_)};
      texts.vectors = encode_spaced_texts(*encoder_, texts.labels.strings());
      model.composer.encode = rows_by_label(std::make_shared<const Space>(std::move(texts)));
    }
    BenchmarkTables tables;
    for (const NamedPhrases& benchmark : benchmarks_) tables.add(benchmark, model.composer);
    tables.write(result, model.composer);
  }

  Estimate estimate() const override {
    return {.memory = (4 * shape_.dimensions + kLabelBytes) * shape_.rows +
                      scoring_bytes(benchmarks_, 0, shape_.dimensions) +
                      (encoder_ ? encoder_bytes(*encoder_) : 0),
            .disk = 1e5,
            .seconds = encoder_ ? 5.0 : 0.5};
  }

 private:
  Source source_;
  ComposeOverrides overrides_;
  double mix_;
  std::vector<NamedPhrases> benchmarks_;
  VectorFileShape shape_;
  std::optional<Encoder> encoder_;
};

}  // namespace

const Stage& plan_stored_model_scores(Planner& planner,
                                      const std::vector<NamedPhrases>& benchmarks) {
  return planner.stage<StoredModelScoreStage>(benchmarks);
}

}  // namespace syntagma
