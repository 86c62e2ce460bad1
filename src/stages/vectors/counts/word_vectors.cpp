#include "stages/corpus/corpus_sizes.hpp"
#include "stages/vectors/counts/svd_stage.hpp"
#include "stages/vectors/space_uses.hpp"
#include "store/named_artifacts.hpp"
#include "syntagma/core/linalg.hpp"
#include "syntagma/core/space_builder.hpp"

namespace syntagma {
namespace {

Space count_words_space(const CountRows& stored, const Artifact& corpus,
                        const Artifact& frequent_contexts, const Artifact& rare_contexts,
                        const WantedWords& wanted) {
  const auto vocabulary = load_vocabulary(corpus);
  std::vector<WordId> words = load_row_words(frequent_contexts);
  const std::size_t frequent = words.size();
  for (const WordId word : load_row_words(rare_contexts)) words.push_back(word);
  const Matrix rows = stored.all(words.size());

  SpaceBuilder space(rows.cols());
  const auto add = [&](std::string_view key, std::span<const float> vector) {
    if (dot(vector, vector) != 0) space.add(key, vector);
  };
  for (std::size_t r = 0; r < frequent; ++r) add(vocabulary->words[words[r]], rows.row(r));
  const std::vector<std::uint32_t> row_of = places_of(words);
  for (const auto& [key, word] : wanted_in(*vocabulary, wanted)) add(key, rows.row(row_of[word]));
  return std::move(space).finish();
}

/// Wanted words that are too rare for a row are projected afterwards, so they change no other.
class CountWordStage : public CountSpaceStage {
 public:
  static constexpr std::string_view kName = "word-vectors";
  static constexpr int kVersion = 1;

  CountWordStage(Planner& planner, const ContextStage& frequent, const WantedWords& wanted)
      : CountSpaceStage(planner, frequent),
        frequent_(frequent),
        rare_(plan_rare_word_contexts(planner, frequent, wanted)),
        wanted_(wanted) {
    planner.add_to_digest(frequent.corpus());
  }

  std::vector<Task> plan(std::size_t) const override { return row_block_tasks(rare_.artifact()); }

  void run(const Task& task, H5Writer& part) const override {
    part.write_matrix("rows", svd_.fold_in(rare_.artifact(), task));
  }

  void finish(H5Writer& result) const override {
    write_space(result, count_words_space(rows(), frequent_.corpus().artifact(),
                                          frequent_.artifact(), rare_.artifact(), wanted_));
  }

  Estimate estimate() const override {
    const Estimate svd = svd_.estimate();
    Estimate estimate =
        space_estimate(std::max(svd.size, expected_words(wanted_, frequent_.corpus())), svd.width,
                       2.5, vocabulary_bytes(frequent_.corpus().estimate().size));
    if (wanted_.use != SpaceUse::training) estimate.parts = expected_row_blocks(rare_.estimate());
    return estimate;
  }

 protected:
  const ContextStage& frequent_;
  const Stage& rare_;
  WantedWords wanted_;
};

/// A model has every word of the corpus. Joining so many rows would hold up the job on one rank, so
/// that is left to whoever loads them.
class CountModelStage : public CountWordStage {
 public:
  static constexpr std::string_view kName = "model-vectors";
  static constexpr int kVersion = 2;
  using CountWordStage::CountWordStage;

  void finish(H5Writer& result) const override {
    result.set_text("svd", svd_.artifact().name());
    result.set_text("corpus", frequent_.corpus().artifact().name());
    result.set_text("frequent", frequent_.artifact().name());
    result.set_text("rare", rare_.artifact().name());
    result.set_number("exponent", exponent_);
    result.set_integer("center", center_ ? 1 : 0);
  }

  /// The disk and the size are those of the loaded space.
  Estimate estimate() const override {
    Estimate estimate = CountWordStage::estimate();
    const double basis = 4 * estimate.width * svd_.expected_columns();
    estimate.memory = 2 * basis + (estimate.disk + 16 * rare_.estimate().disk) / estimate.parts;
    estimate.tasks = estimate.parts;
    estimate.knob = "vectors.keep_all to false";
    return estimate;
  }
};

}  // namespace

Space assemble_model_words(const Artifact& stage) {
  const H5Reader result = stage.result();
  const auto parent = [&](const char* name) { return artifact_beside(stage, result.text(name)); };
  const CountRows rows{parent("svd"), stage, result.number("exponent"),
                       result.integer("center") != 0};
  return count_words_space(rows, parent("corpus"), parent("frequent"), parent("rare"),
                           {.use = SpaceUse::model});
}

const Stage& plan_count_words(Planner& planner, const WantedWords& wanted) {
  return plan_count_words_in(planner, wanted, "");
}

const Stage& plan_count_words_in(Planner& planner, const WantedWords& wanted,
                                 const std::string& context) {
  const ContextStage& frequent = plan_word_contexts(planner, context);
  if (wanted.use == SpaceUse::model) return planner.stage<CountModelStage>(frequent, wanted);
  return plan_space_for<CountWordStage>(planner, wanted.use, frequent, wanted);
}

}  // namespace syntagma
